#include "engine/ops/multiples.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {

Shape shape_of(const MultiplesSpec& /*spec*/, Operands operands) {
  check_operand_count(operands, 2, 2);
  const Shape &scalars = operands[0], &points = operands[1];
  check_point_list(points);
  const Shape result = points.with_rows(std::max(scalars.rows, points.rows));
  if (scalars != Shape{points.field(), scalars.rows} ||
      (scalars.rows != points.rows && std::min(scalars.rows, points.rows) != 1))
    throw bad_input("multiples take a list of scalars, and as many points; either may be just one");
  check_point_list(result);
  return result;
}

SplitRule<MultiplesSpec> split_rule(const MultiplesSpec& /*spec*/, Operands operands) {
  return {std::max(operands[0].rows, operands[1].rows), part_of_rows<MultiplesSpec>};
}

std::optional<Shape> shape_of(const SubgroupCheckSpec& /*spec*/, Operands operands) {
  check_operand_count(operands, 1, 1);
  check_point_list(operands[0]);
  return std::nullopt;
}

SplitRule<SubgroupCheckSpec> split_rule(const SubgroupCheckSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_rows<SubgroupCheckSpec>};
}

}  // namespace zkgpu
