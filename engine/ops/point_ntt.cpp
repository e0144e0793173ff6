#include "engine/ops/point_ntt.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

void check_point_count(const Shape& points) {
  check_point_list(points);
  if (!std::has_single_bit(points.rows))
    throw bad_input("there are {} points, which is not a power of two", points.rows)
        .remedy("pad the list with the point at infinity");
}

}  // namespace

Shape shape_of(const PointNttSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  check_point_count(operands[0]);
  check_coset(field_of(operands[0].field()), floor_log2(operands[0].rows), spec.root, spec.scale);
  return operands[0];
}

SplitRule<PointNttSpec> split_rule(const PointNttSpec& /*spec*/, Operands /*operands*/) { return {}; }

PointNttSpec point_ntt_spec(const NttRequest& request, const Shape& input) {
  check_point_count(input);
  const Field& field = field_of(input.field());
  const Element root = ntt_spec(request, {field.id, input.rows}).root;
  if (request.direction == Direction::forward) return {root, 1, request.in_order, request.out_order};
  return {field.inverse(root), field.inverse(input.rows), request.in_order, request.out_order};
}

}  // namespace zkgpu
