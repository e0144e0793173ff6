// Gathers what halving left: for each lane and each bit of a digit, the sum of the points that take that
// bit's weight. The host gets x, y, zz and zzz in a file's form. An invocation writes one element of Fq.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer sums;
  Buffer target;
  uint lanes;
  uint bits;
}
args;

void main() {
  const uint bit = TASK_INDEX / 4 % args.bits, lane = TASK_INDEX / 4 / args.bits;
  if (lane >= args.lanes) return;
  const uint bucket = (lane << (args.bits - 1)) + low_bits(1u << bit, args.bits - 1);
  Fq x;
  EACH_LIMB(i) x[i] = int(Memory32(place_of(args.sums, bucket, i) + 4 * (TASK_INDEX % 4)).value);
  store_stored(args.target, INVOCATION_INDEX, x);
}
