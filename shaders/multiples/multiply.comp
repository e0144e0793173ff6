// Does the tasks from `first` on (task.glsl), by Horner's rule over the digits d_i of each:
//
//   sums[target] = sum_i 2^i d_i points[row]
//
// A digit that is not zero is a unit, whose multiple of (x, y) is (beta^j x, +-y); see
// engine/curves/endomorphism.hpp. So there is no table of multiples, and every addition is a mixed one.
//
// The points are affine, in a .zkey's Montgomery form, and may be infinity. The sums have the layout and
// bounds of curve/point.glsl. Each invocation (in G2, each pair) does one task.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "multiples/task.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer points;
  Buffer tasks;
  Buffer sums;
  uint first;
  uint count;
}
args;

// The unit 3 is 1 + w, which is -w^2. The point is read anew for each digit, which spares its registers.
Point times_digit(uint row, uint digit) {
  const uint unit = digit & 3;
  Point point = load_affine(args.points, row, (unit == 3) != (digit > 3));
  point.x = product_in_fq(point.x, either(unit == 1, WORKING_ONE, either(unit == 2, BETA, BETA_SQUARED)));
  return point;
}

void main() {
  if (TASK_INDEX >= args.count) return;
  const uint task = args.first + TASK_INDEX, row = TASK_WORD(args.tasks, task, ROW_WORD);
  const bool is_finite = !has_zero_limbs(load_affine(args.points, row, false).y);

  Point sum = infinity();
  [[dont_unroll]] for (uint i = TASK_WORD(args.tasks, task, LENGTH_WORD); i-- > 0;) {
    const uint digit = TASK_WORD(args.tasks, task, i / DIGITS_PER_WORD) >> 3 * (i % DIGITS_PER_WORD) & 7;
    sum = doubled(sum);
    if (digit != 0 && is_finite) sum = add(sum, times_digit(row, digit), true);
  }
  store_point(args.sums, TASK_WORD(args.tasks, task, TARGET_WORD), sum);
}
