// Gathers what halving left: for each column and each bit of its windows, the sum of the points that take
// that bit's weight. The host gets x, y, zz and zzz in a file's form. An invocation writes one element of Fq.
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
