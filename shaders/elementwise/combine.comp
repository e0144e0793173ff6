// Combines flat lists of elements. The target may be one of the operands. For i < count,
//
//   target[i] = (a[i] OPERATOR b[i mod period]) - (SUBTRACTS ? c[i] : 0)
//
// All values are below P, except that a Montgomery product a b / R takes any word for a.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

const uint ADD = 0, SUBTRACT = 1, MULTIPLY = 2, MONTGOMERY_PRODUCT = 3;
layout(constant_id = 0) const uint OPERATOR = ADD;
// An invocation takes BATCH elements, with a stride of the workgroup size.
layout(constant_id = 1) const uint BATCH = 1;
layout(constant_id = 2) const bool SUBTRACTS = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a;
  Buffer b;
  Buffer c;
  Buffer target;
  uint64_t count;
  uint64_t period;
  uint stride;  // the workgroup's size mod period
}
args;

Element combine(Element a, Element b) {
  if (OPERATOR == ADD) return add(a, b);
  if (OPERATOR == SUBTRACT) return subtract(a, b);
  return OPERATOR == MULTIPLY ? multiply_plain(a, b) : multiply(a, b);
}

void main() {
  const uint64_t first = GROUP_INDEX * (BATCH * gl_WorkGroupSize.x) + gl_LocalInvocationID.x;
  uint64_t place = args.period == 1 ? 0 : first;
  if (place >= args.period) place %= args.period;

  // All loads come before the first store, since the compiler must assume that the target aliases them.
  Element results[BATCH];
  [[unroll]] for (uint k = 0; k < BATCH; ++k) {
    const uint64_t i = min(first + k * gl_WorkGroupSize.x, args.count - 1);
    results[k] = combine(load_element(args.a, i), load_element(args.b, place));
    if (SUBTRACTS) results[k] = subtract(results[k], load_element(args.c, i));
    place += args.stride;
    if (place >= args.period) place -= args.period;
  }
  [[unroll]] for (uint k = 0; k < BATCH; ++k) {
    const uint64_t i = first + k * gl_WorkGroupSize.x;
    if (i < args.count) store_element(args.target, i, results[k]);
  }
}
