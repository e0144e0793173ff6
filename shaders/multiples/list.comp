// Writes the tasks (task.glsl) for a stretch of a list of multiples. For each i < count, with row = first +
// i,
//
//   task i:   sums[i] = scalars[row * scalar_step] * points[row * point_step]
//
// The scalars are below r, and a step is 0 or 1. Their digits are regular, so every scalar gives the same
// work. With `by_pi` there are no scalars, and each point is multiplied by the prime that kills just the
// subgroup.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "field/field.glsl"
#include "multiples/recode.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer scalars;
  Buffer tasks;
  uint first;
  uint count;
  uint scalar_step;
  uint point_step;
  uint by_pi;
}
args;

void main() {
  if (INVOCATION_INDEX >= args.count) return;
  const uint task = uint(INVOCATION_INDEX), row = args.first + task;
  Eisenstein k = Eisenstein(PI_A, PI_B);
  if (args.by_pi == 0) k = remainder_by_pi(load_element(args.scalars, row * args.scalar_step));
  write_task(args.tasks, task, k, args.by_pi == 0, row * args.point_step, task);
}
