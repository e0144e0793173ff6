#include "engine/kernels/planner.hpp"

#include "engine/kernels/hash/permutation_table.hpp"

namespace zkgpu::kernels {

Plan plan(const PermuteSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Shape& input = operands[0];
  Plan plan;
  const PermutationTable permutation(plan, spec.permutation, limits);
  plan.dispatches = {
      permutation.dispatch("permute/rows", input.rows, 1, {operand_buffer(0), result_buffer, input.rows})};
  return plan;
}

}  // namespace zkgpu::kernels
