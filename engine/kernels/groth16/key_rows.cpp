#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan(const KeyRowsSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Field& field = field_of(operands[1].field());
  const uint64_t records = operands[0].rows, sum_bytes = spec.rows * (sizeof(Element) + sizeof(uint32_t));
  const uint32_t invocations = invocations_within(limits);
  Plan plan;
  const BufferId sums = plan.add_scratch(sum_bytes);
  // The factors undo the division by 2^261 in terms.comp, and the R^2 by which the key's coefficients are
  // multiplied. The second factor also has the top word's place value, 2^256.
  const Element low = to_montgomery(field, field.power(factor_out_of(Form::montgomery, field.id), 2));
  const BufferId factors =
      plan.add_table(montgomery_table(field, {low, field.multiply(low, field.montgomery_factor())}));
  plan.dispatches = {clear(sums, sum_bytes, limits),
                     {.shader = variant_of("key_rows/terms", field.id),
                      .invocations = invocations,
                      .constants = {},
                      .arguments = {operand_buffer(0), operand_buffer(1), sums, records, spec.rows,
                                    operands[1].rows, spec.matrix},
                      .groups = ceil_div(records, invocations),
                      .cost = 1500},
                     {.shader = variant_of("key_rows/rows", field.id),
                      .invocations = invocations,
                      .constants = {},
                      .arguments = {sums, factors, result_buffer, spec.rows},
                      .groups = ceil_div(spec.rows, invocations),
                      .cost = 1000}};
  return plan;
}

}  // namespace zkgpu::kernels
