// The step between transforms: target_i = a_i, times b_(i & b_mask) / R if MULTIPLIES, less c_i if SUBTRACTS.
// The transforms around it make up for the 1 / R. Elements are canonical, and the target may be an operand.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "field/field.glsl"

layout(constant_id = 0) const bool MULTIPLIES = true;
layout(constant_id = 1) const bool SUBTRACTS = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a, b, c, target;
  uint64_t count;
  uint64_t b_mask;
}
args;

void main() {
  const uint64_t i = INVOCATION_INDEX;
  if (i >= args.count) return;
  Element x = load_element(args.a, i);
  if (MULTIPLIES) x = multiply(x, load_element(args.b, i & args.b_mask));
  if (SUBTRACTS) x = subtract(x, load_element(args.c, i));
  store_element(args.target, i, x);
}
