#include "engine/kernels/elementwise.hpp"

#include <limits>

#include "engine/kernels/field_shaders.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// As in elementwise/combine.comp.
enum class Combination : uint32_t { add, subtract, multiply, scale };

uint32_t group_width(const vulkan::Limits& limits) { return std::min(256U, limits.invocations); }

// Of the loads, two products and a store.
uint64_t element_cost(const Shape& shape) { return 30 + shape.element_bytes() * shape.element_bytes(); }

// The operand with `period` elements of `b`, over and over.
Dispatch combine(Combination combination, const Shape& operand, BufferId b, uint64_t period,
                 const vulkan::Limits& limits) {
  const uint32_t width = group_width(limits);
  // Memory runs at full speed only with some 32 bytes in flight for each invocation.
  const auto batch = static_cast<uint32_t>(limits.software ? 1 : 32 / operand.element_bytes());
  return {.shader = variant_of("elementwise/combine", operand.field),
          .invocations = width,
          .constants = {static_cast<uint32_t>(combination), batch},
          .arguments = {operand_buffer(0), b, result_buffer, operand.elements(), period,
                        static_cast<uint32_t>(width % period)},
          .groups = ceil_div(operand.elements(), uint64_t{width} * batch),
          .cost = batch * element_cost(operand)};
}

}  // namespace

Plan plan_elementwise(const RingSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits) {
  Combination combination = Combination::multiply;
  if (spec.op == RingOp::add) combination = Combination::add;
  if (spec.op == RingOp::subtract) combination = Combination::subtract;
  Plan plan;
  plan.steps = {combine(combination, operands[0], operand_buffer(1), operands[1].elements(), limits)};
  return plan;
}

Plan plan_scaling(const Element& multiplier, const Shape& operand, const vulkan::Limits& limits) {
  const Field& field = field_of(operand.field);
  Plan plan;
  const BufferId factor = plan.add_table(element_table(field, std::array{to_factor(field, multiplier)}));
  plan.steps = {combine(Combination::scale, operand, factor, 1, limits)};
  return plan;
}

Plan plan(const RowCheckSpec& /*spec*/, std::span<const Shape> operands, const vulkan::Limits& limits) {
  const uint64_t rows = operands[0].rows;
  if (rows > std::numeric_limits<uint32_t>::max()) {
    throw bad_input("{} rows are too many to check: the limit is 2^32 - 1; use --unchecked", rows);
  }
  Plan plan;
  plan.steps = {{.shader = variant_of("elementwise/check_rows", operands[0].field),
                 .invocations = group_width(limits),
                 .constants = {},
                 .arguments = {operand_buffer(0), operand_buffer(1), operand_buffer(2), found_buffer,
                               static_cast<uint32_t>(rows)},
                 .groups = ceil_div(rows, group_width(limits)),
                 .cost = element_cost(operands[0])}};
  return plan;
}

}  // namespace zkgpu::kernels
