// Multiples of points, and the test for the subgroup, which is a multiple by pi. Both go through their list a
// stretch at a time.
#include "engine/kernels/planner.hpp"
#include "engine/kernels/points/point_shaders.hpp"

namespace zkgpu::kernels {
namespace {

// Returns the dispatch that takes a stretch's multiples from `sums`.
using Finish = std::function<Dispatch(BufferId sums, uint32_t first, uint32_t count)>;

// The points are the last operand. The scalars are the one before, and without them the factor is pi.
Plan plan_stretches(const PointShaders& shaders, Operands operands, const Finish& finish) {
  const uint32_t rows = word(std::max(operands.front().rows, operands.back().rows));
  const uint32_t stretch = std::min(rows, shaders.ample_tasks()), by_pi = operands.size() == 1 ? 1 : 0;
  const auto step_in = [](const Shape& operand) { return operand.rows > 1 ? 1U : 0U; };
  Plan plan;
  const BufferId tasks = plan.add_scratch(stretch * task_bytes);
  const BufferId sums = plan.add_scratch(uint64_t{stretch} * shaders.sum_bytes());
  for (uint32_t first = 0; first < rows; first += stretch) {
    TaskRange range{0, std::min(stretch, rows - first)};
    if (by_pi == 1) range.additions /= 4;
    plan.dispatches.insert(
        plan.dispatches.end(),
        {shaders.over_scalars("multiples/list", range.count,
                              {operand_buffer(0), tasks, first, range.count, step_in(operands.front()),
                               step_in(operands.back()), by_pi}),
         shaders.multiply(operand_buffer(operands.size() - 1), tasks, sums, range),
         finish(sums, first, range.count)});
  }
  return plan;
}

}  // namespace

Plan plan(const MultiplesSpec& /*spec*/, Operands operands, const vulkan::Limits& limits) {
  const PointShaders shaders(operands[1].group(), limits);
  return plan_stretches(shaders, operands, [&](BufferId sums, uint32_t first, uint32_t count) {
    return shaders.to_affine(sums, count, result_buffer, {first});
  });
}

Plan plan(const SubgroupCheckSpec& /*spec*/, Operands operands, const vulkan::Limits& limits) {
  const PointShaders shaders(operands[0].group(), limits);
  return plan_stretches(shaders, operands, [&](BufferId sums, uint32_t first, uint32_t count) {
    return shaders.over_points("multiples/first_finite", count, shaders.product_cost(),
                               {sums, found_buffer, first, count});
  });
}

}  // namespace zkgpu::kernels
