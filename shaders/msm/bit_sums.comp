// Collects the bit sums that combine.comp left in `sums`, from which the host finishes each column's MSM:
//
//   MSM = sum_j 2^j S_j,   where S_j is the sum of the buckets whose weight in the scalar has bit j set
//
// The target is [column][j][x, y, zz, zzz][component]. An invocation writes one element of Fq, below Q and in
// a .zkey's Montgomery form.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "msm/windows.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer sums;
  Buffer target;
  uint columns;
  Windows windows;
}
args;

void main() {
  const Windows windows = args.windows;
  const uint narrow_bits = windows.bits - 1, column_bits = windows.count * narrow_bits + windows.wide;
  const uint place = TASK_INDEX / 4 % column_bits, column = TASK_INDEX / 4 / column_bits;
  if (column >= args.columns) return;
  const uint window =
      place < windows.wide * windows.bits ? place / windows.bits : (place - windows.wide) / narrow_bits;
  const uint bit = place - window * narrow_bits - min(window, windows.wide);
  const uint bucket = ((column * windows.count + window) << narrow_bits) + low_bits(1u << bit, narrow_bits);
  Fq x;
  EACH_LIMB(i) x[i] = int(Memory32(place_of(args.sums, bucket, i) + 4 * (TASK_INDEX % 4)).value);
  store_stored(args.target, INVOCATION_INDEX, x);
}
