// Writes the tasks (multiples/task.glsl) for `count` butterflies of an NTT over points, from butterfly
// `first` on. See engine/kernels/points/point_ntt.cpp. Butterfly first + i has the points a and b, and its
// tasks are
//
//   sums[2 i] = sums[2 i + 1] = a,   sums[2 count + i] = root^e b
//
// where e is the bit reversal of the butterfly's block. The first butterfly of each block also multiplies b
// by the scale, and the very first of all multiplies a by it. `factors` has the root in Montgomery form, and
// the scale.
//
// The tasks for a come first, and then those for b, with that of butterfly `first` last. So the tasks that
// only copy a point lie together. An invocation writes one task.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "field/field.glsl"
#include "multiples/recode.glsl"
#include "point_ntt/places.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer factors;
  Buffer tasks;
  uint first;
  uint count;
  uint log_butterflies;  // in a stage
  uint log_distance;
  uint reversed_bits;
}
args;

void main() {
  if (INVOCATION_INDEX >= 3 * args.count) return;
  const uint task = uint(INVOCATION_INDEX);
  const bool is_b = task >= 2 * args.count;
  const uint i = is_b ? (task + 1) % args.count : task / 2, butterfly = args.first + i;

  const bool scales = is_b ? low_bits(butterfly, args.log_distance) == 0
                           : butterfly == 0 && args.log_distance == args.log_butterflies;
  Element scalar = Element(1, 0, 0, 0, 0, 0, 0, 0);
  if (scales) scalar = load_element(args.factors, 1);
  if (is_b)
    scalar = multiply(scalar, power(load_element(args.factors, 0),
                                    reverse_bits(butterfly >> args.log_distance, args.log_butterflies)));

  const uint row = place_of_end(2 * butterfly + uint(is_b), args.log_distance, args.reversed_bits);
  write_task(args.tasks, task, remainder_by_pi(scalar), false, row, is_b ? 2 * args.count + i : task);
}
