#include "engine/ops/msm.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<MsmSpec> part_of_points(const MsmSpec& spec, Operands operands, const Slice& slice) {
  return {MsmSpec{},
          {operands[0].with_rows(slice.count), operands[1].with_rows(slice.count)},
          {{{spec.skipped_scalars + slice.first}}, {{slice.first}}},
          {}};
}

}  // namespace

Shape shape_of(const MsmSpec& spec, Operands operands) {
  check_operand_count(operands, 2, 2);
  const Shape &scalars = operands[0], &points = operands[1];
  if (!scalars.type.is_field() || !points.type.is_point() || points.row_length() != 1)
    throw bad_input("an MSM takes a list of points, and field elements for its scalars");
  if (scalars.degree > 1)
    throw bad_input("a scalar is one element, but these entries have {}", scalars.degree);
  if (scalars.rows != spec.skipped_scalars + points.rows) {
    throw bad_input("there are {} points and {} rows of scalars; they need as many", points.rows,
                    scalars.rows);
  }
  return points.with_rows(scalars.columns);
}

SplitRule<MsmSpec> split_rule(const MsmSpec& /*spec*/, Operands operands) {
  return {.units = operands[1].rows, .part = part_of_points, .add = add_point_lists};
}

}  // namespace zkgpu
