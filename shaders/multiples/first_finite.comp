// Lowers `found` to first + i, for the least i < count at which sums[i] is not infinity. The sums have the
// layout of curve/point.glsl.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer sums;
  Buffer found;
  uint first;
  uint count;
}
args;

void main() {
  if (TASK_INDEX >= args.count) return;
  if (!is_infinity(load_point(args.sums, TASK_INDEX)))
    atomicMin(Memory32(args.found).value, args.first + TASK_INDEX);
}
