#include "engine/ops/spec.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

std::optional<Shape> result_shape(const Spec& spec, Operands operands) {
  const bool takes_points = std::visit(
      []<class Kind>(const Kind&) {
        return requires { Kind::takes_points; };
      },
      spec);
  for (const Shape& shape : operands) {
    check_size(shape);
    if (shape.type.is_point() && !takes_points)
      throw bad_input("an operand holds points, where field elements are needed");
    if (shape.type.is_residue() && !std::holds_alternative<RingMulSpec>(spec))
      throw bad_input("an operand holds residues, where field elements are needed");
    if (shape.type.has_field() && operands[0].type.has_field() && shape.field() != operands[0].field())
      throw bad_input("one operand holds {}, and another {}", operands[0].type.name(), shape.type.name());
  }
  const auto shape =
      std::visit([&](const auto& kind) -> std::optional<Shape> { return shape_of(kind, operands); }, spec);
  if (shape) check_size(*shape);
  return shape;
}

Spec without_arguments(const Spec& spec) {
  return std::visit(
      [](const auto& kind) -> Spec {
        if constexpr (requires { kind.without_arguments(); }) return kind.without_arguments();
        return kind;
      },
      spec);
}

}  // namespace zkgpu
