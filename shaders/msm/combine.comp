// Adds points of `sums` to one another, in place, with the layout and bounds of curve/point.glsl. Steps 3 and
// 4 of the bucket method (engine/kernels/msm/bucket_method.cpp), sparse sums and the NTT over points all
// share this shader, because a point addition is slow to compile.
//
// Joining adds up the pieces in which accumulate.comp left a bucket, as a tree with one dispatch for each
// level. With the pieces of a bucket numbered from 0, a level computes, for each i that is a multiple of
// FAN_IN * stride,
//
//   piece[i] += piece[i + stride] + ... + piece[i + (FAN_IN - 1) stride]
//
// Task t finds its bucket from the first entry of run t * stride. A sparse sum is joined likewise, as a
// bucket whose runs are single terms.
//
// Halving leaves in bucket 2^j of each bucket set the sum of the set's buckets whose number has bit j, at a
// cost of two additions per bucket. For stride = B / 2, ..., 2, 1, a level computes
//
//   sums[s + i] += sums[s + i + stride],   for i < stride, and s = 0 or a power of two with stride < s < B
//
// Bucket 0 is left alone: it holds the digits with |d| = B, and so is already the sum for the top bit.
//
// Butterflies compute sums[i] += (-1)^i sums[stride + i / 2], for i < stride.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "msm/entries.glsl"
#include "msm/runs.glsl"
#include "msm/windows.glsl"

layout(constant_id = 3) const uint FAN_IN = 2;

const uint RUNS = 0, HALVES = 1, TERMS = 2, BUTTERFLIES = 3;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer entries;
  Buffer starts;
  Buffer ends;  // of each bucket in the list, and then the list's length
  Buffer sums;
  uint buckets;
  Windows windows;
  uint what;
  uint stride;
}
args;

// A task adds sums[first + i * stride] to sums[target], for each i < count.
struct Task {
  uint target, first, count;
};

Task joining(uint index) {
  const uint entries = WORD(args.ends, args.buckets),
             run_length = args.what == TERMS ? 1 : run_length_for(entries);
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
  const uint set_size = buckets_per_set(args.windows), stretches = findLSB(set_size / args.stride);
  const uint stretch = index / args.stride % stretches, bucket_set = index / args.stride / stretches;
  const uint place = (stretch == 0 ? 0 : args.stride << stretch) + index % args.stride;
  const uint target = bucket_set * set_size + place;
  const bool adds =
      place != 0 && bucket_set < args.buckets / set_size && is_used(args.windows, target + args.stride);
  return Task(target, target + args.stride, adds ? 1 : 0);
}

void main() {
  const uint index = TASK_INDEX;
  const Task task = args.what == BUTTERFLIES ? Task(index, args.stride + index / 2, uint(index < args.stride))
                    : args.what == HALVES    ? halving(index)
                                             : joining(index);
  [[dont_unroll]] for (uint i = 0; i < task.count; ++i) {
    Point other = load_point(args.sums, task.first + i * args.stride);
    other.y = either(args.what == BUTTERFLIES && index % 2 == 1, times(-1, other.y), other.y);
    if (!is_infinity(other))
      store_point(args.sums, task.target, add(load_point(args.sums, task.target), other, false));
  }
}
