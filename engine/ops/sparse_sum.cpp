#include "engine/ops/sparse_sum.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<SparseSumSpec> part_of_terms(const SparseSumSpec& spec, Operands operands, const Slice& slice) {
  PartOf<SparseSumSpec> part = part_of_rows(spec, operands, slice);
  part.placements.clear();
  return part;
}

}  // namespace

Shape shape_of(const SparseSumSpec& spec, Operands operands) {
  check_operand_count(operands, 3, 3);
  const Shape& points = operands[1];
  check_point_list(points);
  if (operands[0] != Shape{points.field(), points.rows} || operands[2] != sum_numbers_shape(points.rows))
    throw bad_input("each term of a sparse sum has a coefficient, a point and the number of its sum");
  check_point_list(points.with_rows(spec.sums));
  return points.with_rows(spec.sums);
}

SplitRule<SparseSumSpec> split_rule(const SparseSumSpec& /*spec*/, Operands operands) {
  return {.units = operands[1].rows, .part = part_of_terms, .add = add_point_lists};
}

}  // namespace zkgpu
