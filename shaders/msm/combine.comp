// Adds sums to sums, in place. It has two uses, which share a shader because an addition is slow to compile.
//
// Joining makes each bucket whole, as a tree over its pieces. At one level, every piece whose number is a
// multiple of FAN_IN stride takes up the next FAN_IN - 1 at that stride. A task looks at one run in `stride`,
// and then for the next piece at that stride.
//
// Halving leaves at place 2^j of a lane the sum of its buckets whose number has bit j, for two additions a
// bucket. A level adds the upper half of the lane's first stretch onto the lower, and from then on halves
// that upper half too. Place 0 is left alone: it holds the digits of the one weight that is past the last
// number.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "msm/entries.glsl"
#include "msm/runs.glsl"
#include "msm/windows.glsl"

layout(constant_id = 3) const uint FAN_IN = 2;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer entries;
  Buffer starts;
  Buffer ends;  // and then the length of the list
  Buffer sums;
  uint buckets;
  Windows windows;
  uint halves;  // 0 for joining
  uint stride;
}
args;

// The target takes up `count` sums, `stride` apart.
struct Task {
  uint target, first, count;
};

Task joining(uint index) {
  const uint entries = WORD(args.ends, args.buckets), run_length = run_length_for(entries);
  if (uint64_t(index) * args.stride * run_length >= entries) return Task(0, 0, 0);
  const uint seen = index * args.stride, bucket = load_entry(args.entries, seen * run_length).bucket;
  const uint first_run = WORD(args.starts, bucket) / run_length;
  const uint last_run = (WORD(args.ends, bucket) - 1) / run_length;
  const uint strides = (seen - first_run + args.stride - 1) / args.stride,
             run = first_run + strides * args.stride;
  if (strides % FAN_IN != 1 || run > last_run) return Task(0, 0, 0);
  return Task(strides == 1 ? bucket : args.buckets + run - args.stride, args.buckets + run,
              min(FAN_IN - 1, (last_run - run) / args.stride + 1));
}

Task halving(uint index) {
  const uint lane_buckets = buckets_in_lane(args.windows), stretches = findLSB(lane_buckets / args.stride);
  const uint stretch = index / args.stride % stretches, lane = index / args.stride / stretches;
  const uint place = (stretch == 0 ? 0 : args.stride << stretch) + index % args.stride;
  const uint target = lane * lane_buckets + place;
  const bool adds =
      place != 0 && lane < args.buckets / lane_buckets && is_used(args.windows, target + args.stride);
  return Task(target, target + args.stride, adds ? 1 : 0);
}

void main() {
  const Task task = args.halves == 0 ? joining(TASK_INDEX) : halving(TASK_INDEX);
  [[dont_unroll]] for (uint i = 0; i < task.count; ++i) {
    const Point other = load_point(args.sums, task.first + i * args.stride);
    if (!is_infinity(other))
      store_point(args.sums, task.target, add(load_point(args.sums, task.target), other, false));
  }
}
