#include "engine/kernels/points/pairs.hpp"

#include <algorithm>

#include "engine/kernels/points/point_shaders.hpp"
#include "engine/kernels/run/operations.hpp"

namespace zkgpu::kernels {

bool needs_pairs(const Problem& problem) {
  return std::ranges::any_of(problem.operands, [](const Shape& shape) {
    return shape.type.is_point() && shape.group().degree == 2;
  });
}

Plan plan_trial_of_pairs(const vulkan::Limits& limits) {
  constexpr uint64_t pairs = 512, cost = 500;
  Plan plan;
  plan.dispatches = {
      PointShaders(g2(FieldId::bn254), limits).over_points("msm/pair_trial", pairs, cost, {found_buffer})};
  return plan;
}

std::string fault_of_pairs(Executor& executor) {
  const vulkan::Limits& limits = executor.device().info().limits;
  if (limits.lacks_shuffles) return "its shaders have no subgroup shuffles";
  const Outcome<Value> wrong =
      prepare_plan(executor, plan_trial_of_pairs(limits), {}, std::nullopt)->run(Spec{}, {}, {});
  return wrong.found ? "its subgroup shuffles failed their test" : "";
}

}  // namespace zkgpu::kernels
