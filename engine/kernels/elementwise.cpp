#include "engine/kernels/elementwise.hpp"

#include <limits>

#include "engine/base/error.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {
namespace {

// An element costs its loads, two products and a store.
uint64_t element_cost(const Field& field) { return 30 + field.element_bytes * field.element_bytes; }

}  // namespace

Dispatch combine(const Field& field, const Combination& combination, const vulkan::Limits& limits) {
  const auto& [op, count, a, b, target, period, subtrahend] = combination;
  const uint32_t invocations = invocations_within(limits);
  // Memory runs at full speed only with some 32 bytes in flight for each invocation.
  const auto batch = static_cast<uint32_t>(limits.software ? 1 : 32 / field.element_bytes);
  return {.shader = variant_of("elementwise/combine", field.id),
          .invocations = invocations,
          .constants = {static_cast<uint32_t>(op), batch, subtrahend ? 1U : 0U},
          .arguments = {a, b, subtrahend.value_or(a), target, count, period,
                        static_cast<uint32_t>(invocations % period)},
          .groups = ceil_div(count, uint64_t{invocations} * batch),
          .cost = batch * element_cost(field)};
}

Dispatch clear(BufferId target, uint64_t bytes, const vulkan::Limits& limits) {
  const uint32_t invocations = invocations_within(limits);
  const uint64_t blocks = ceil_div(bytes, 16);
  return {"elementwise/clear", invocations, {}, {target, blocks}, ceil_div(blocks, invocations), 50};
}

Plan plan(const ConstraintCheckSpec& /*spec*/, Operands operands, const vulkan::Limits& limits) {
  const uint64_t rows = operands[0].rows;
  const uint32_t invocations = invocations_within(limits);
  Plan plan;
  plan.dispatches = {{.shader = variant_of("elementwise/check_rows", operands[0].field()),
                      .invocations = invocations,
                      .constants = {},
                      .arguments = {operand_buffer(0), operand_buffer(1), operand_buffer(2), found_buffer,
                                    static_cast<uint32_t>(rows)},
                      .groups = ceil_div(rows, invocations),
                      .cost = element_cost(field_of(operands[0].field()))}};
  return plan;
}

}  // namespace zkgpu::kernels
