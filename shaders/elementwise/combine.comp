// target[i] = a[i] OPERATION b[i mod period], for i < count. All values are below P.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

// SCALE is the product where b holds factors.
const uint ADD = 0, SUBTRACT = 1, MULTIPLY = 2, SCALE = 3;
layout(constant_id = 0) const uint OPERATION = ADD;
// The elements of one invocation, a group's width apart.
layout(constant_id = 1) const uint BATCH = 1;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a;
  Buffer b;
  Buffer target;
  uint64_t count;
  uint64_t period;
  uint step;  // the group's width mod period
}
args;

Element combine(Element a, Element b) {
  if (OPERATION == ADD) return add(a, b);
  if (OPERATION == SUBTRACT) return subtract(a, b);
  return OPERATION == MULTIPLY ? multiply_plain(a, b) : multiply(a, b);
}

void main() {
  const uint64_t first = GROUP_INDEX * (BATCH * gl_WorkGroupSize.x) + gl_LocalInvocationID.x;
  uint64_t place = args.period == 1 ? 0 : first;
  if (place >= args.period) place %= args.period;

  // Every load comes before the first store, which for all the compiler knows could change it.
  Element results[BATCH];
  [[unroll]] for (uint k = 0; k < BATCH; ++k) {
    const uint64_t i = min(first + k * gl_WorkGroupSize.x, args.count - 1);
    results[k] = combine(load_element(args.a, i), load_element(args.b, place));
    place += args.step;
    if (place >= args.period) place -= args.period;
  }
  [[unroll]] for (uint k = 0; k < BATCH; ++k) {
    const uint64_t i = first + k * gl_WorkGroupSize.x;
    if (i < args.count) store_element(args.target, i, results[k]);
  }
}
