#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

// The range is one run of words, or in the columns layout one run in each column.
Plan plan(const RowRangeSpec& spec, Operands operands, const vulkan::Limits& /*limits*/) {
  constexpr uint32_t group_size = 128;
  const Shape& source = operands[0];
  const uint64_t row_words = source.row_stride() * source.element_bytes() / 4;
  const uint64_t words = source.with_rows(spec.count).bytes() / 4;
  Plan plan;
  plan.dispatches = {{.shader = "row_range/copy",
                      .invocations = group_size,
                      .constants = {},
                      .arguments = {operand_buffer(0), result_buffer, words, spec.first * row_words,
                                    spec.count * row_words, source.rows * row_words},
                      .groups = ceil_div(words, group_size),
                      .cost = 200}};
  return plan;
}

}  // namespace zkgpu::kernels
