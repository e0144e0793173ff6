// Between the two runs of sort.comp, gives each key a range of the sorted list that is as long as its count:
//
//   starts[key] = counts[key] = the first index of the key's range,   counts[keys] = the list's length
//
// All are 32-bit words, and counts[keys] must start at zero. sort.comp then uses counts[key] as a cursor, and
// leaves it at the range's end. The order of the ranges does not matter, so no prefix sum is needed. Where
// the keys are buckets, the sum of each empty bucket is set to infinity.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "msm/entries.glsl"
#include "msm/windows.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer counts;
  Buffer starts;
  Buffer sums;
  uint keys;
  uint sum_bytes;  // 0 at the first level
  Windows windows;
}
args;

shared uint group_count, group_start;

void main() {
  const uint key = uint(INVOCATION_INDEX);
  const uint count = key < args.keys ? WORD(args.counts, key) : 0;
  if (gl_LocalInvocationID.x == 0) group_count = 0;
  barrier();
  const uint offset = atomicAdd(group_count, count);
  barrier();
  if (gl_LocalInvocationID.x == 0) group_start = atomicAdd(WORD(args.counts, args.keys), group_count);
  barrier();
  if (key >= args.keys) return;
  WORD(args.starts, key) = group_start + offset;
  WORD(args.counts, key) = group_start + offset;
  if (count > 0 || !is_used(args.windows, key)) return;
  for (uint at = 0; at < args.sum_bytes; at += 16) {
    Memory128(locate(args.sums, uint64_t(key) * args.sum_bytes + at)).value = uvec4(0);
  }
}
