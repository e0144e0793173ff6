// Finds the first R1CS constraint that is not satisfied:
//
//   found = min(found, the least i < rows with a[i] b[i] != c[i])
//
// The operands are flat lists of canonical elements, and `found` is one word. An invocation takes one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a;
  Buffer b;
  Buffer c;
  Buffer found;
  uint rows;
}
args;

void main() {
  const uint64_t row = INVOCATION_INDEX;
  if (row >= args.rows) return;
  if (multiply_plain(load_element(args.a, row), load_element(args.b, row)) != load_element(args.c, row)) {
    atomicMin(Memory32(args.found).value, uint(row));
  }
}
