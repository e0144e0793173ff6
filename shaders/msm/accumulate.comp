// Step 3 of the bucket method (engine/kernels/msm/bucket_method.cpp) adds up the points of each bucket:
//
//   sums[b] = sum of +-points[first_point + row], over the entries of bucket b in the sorted list
//
// The points are affine, in a .zkey's Montgomery form, and none is infinity. The sums have the layout and
// bounds of curve/point.glsl. Each invocation (in G2, each pair) takes one run of the list, wherever buckets
// begin and end, so its work does not depend on the scalars.
//
// A bucket that spans several runs is left in pieces, which combine.comp joins. Its first piece goes to
// sums[b], and the piece at the start of a later run r goes to sums[buckets + r].
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "msm/entries.glsl"
#include "msm/runs.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer points;
  Buffer entries;
  Buffer starts;
  Buffer ends;  // of each bucket in the list, and then the list's length
  Buffer sums;
  uint64_t first_point;
  uint buckets;
}
args;

void main() {
  const uint entries = WORD(args.ends, args.buckets), run_length = run_length_for(entries);
  if (GROUP_INDEX * gl_WorkGroupSize.x / DEGREE * run_length >= entries) return;
  const uint run = TASK_INDEX, first = run * run_length, end = min(first + run_length, entries);

  Entry next = load_entry(args.entries, min(first, end - 1));
  uint place = first == WORD(args.starts, next.bucket) ? next.bucket : args.buckets + run;
  Point sum = infinity();

  // Past the end of the list an invocation repeats the last entry, since all must reach the barrier.
  [[dont_unroll]] for (uint i = first + 1; i <= first + run_length; ++i) {
    const Entry entry = next;
    next = load_entry(args.entries, min(i, end - 1));
    const Point point =
        load_affine(args.points, args.first_point + entry.signed_row / 2, entry.signed_row % 2 == 1);
    // The code of a point addition is longer than the instruction cache, so a workgroup that stays in step
    // fetches less.
    barrier();

    sum = add(sum, point, true);
    if (i == end || next.bucket != entry.bucket) {
      store_point(args.sums, place, sum);
      place = next.bucket;
      sum.zz = zero();
    }
  }
}
