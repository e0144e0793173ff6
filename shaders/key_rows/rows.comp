// Reduces the integer sums of terms.comp to the rows of A w or B w. For each row < rows,
//
//   target[row] = (low factors[0] + top factors[1]) / 2^261 mod P,   where sums[row] = low + 2^256 top
//
// A sum is nine 32-bit words, lowest first, and may have any value. The factors, which come from
// engine/kernels/groth16/key_rows.cpp, and the target are below P. An invocation takes one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer sums;
  Buffer factors;
  Buffer target;
  uint64_t rows;
}
args;

void main() {
  const uint64_t row = INVOCATION_INDEX;
  if (row >= args.rows) return;
  Element low, top = ZERO;
  [[unroll]] for (int i = 0; i < 8; ++i) low[i] = Memory32(locate(args.sums, 36 * row + 4 * i)).value;
  top[0] = Memory32(locate(args.sums, 36 * row + 32)).value;
  store_element(
      args.target, row,
      add(multiply(low, load_element(args.factors, 0)), multiply(top, load_element(args.factors, 1))));
}
