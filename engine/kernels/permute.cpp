#include "engine/kernels/permute.hpp"

#include "engine/kernels/permutation.hpp"

namespace zkgpu::kernels {

Plan plan(const PermuteSpec& spec, std::span<const Shape> operands, const vulkan::Limits& /*limits*/) {
  const Shape& input = operands[0];
  Plan plan;
  const Permutation permutation(plan, spec.hash, input.width());
  plan.steps = {
      permutation.dispatch("permute/rows", input.rows, 1, {operand_buffer(0), result_buffer, input.rows})};
  return plan;
}

}  // namespace zkgpu::kernels
