#include "engine/kernels/points/point_shaders.hpp"

#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

PointShaders::PointShaders(const Group& group, const vulkan::Limits& limits)
    : group_(group), limits_(limits) {}

uint32_t PointShaders::sum_bytes() const { return 16 * group_.degree * curve_of(group_.curve).limbs; }

uint64_t PointShaders::product_cost() const {
  const uint64_t limbs = curve_of(group_.curve).limbs;
  return 4 * group_.degree * limbs * limbs;
}

// The number follows the size of a slab, so that tests with tiny slabs take several turns too.
uint32_t PointShaders::ample_tasks() const {
  return word(std::min(pow2(20), limits_.slab_bytes / task_bytes)) / group_.degree;
}

Dispatch PointShaders::over_points(std::string_view shader, uint64_t count, uint64_t cost,
                                   std::vector<Argument> arguments) const {
  const uint32_t invocations = limits_.software ? 16 : 128;
  return {fmt::format("{}_g{}", variant_of(shader, group_.curve), group_.degree),
          invocations,
          {shortest_run, longest_run, ample_runs, fan_in},
          std::move(arguments),
          ceil_div(count * group_.degree, invocations),
          cost,
          true};
}

Dispatch PointShaders::over_scalars(std::string_view shader, uint64_t count,
                                    std::vector<Argument> arguments) const {
  const uint32_t invocations = invocations_within(limits_);
  return {variant_of(shader, group_.curve), invocations, {}, std::move(arguments),
          ceil_div(count, invocations),     4000};
}

Dispatch PointShaders::multiply(BufferId points, BufferId tasks, BufferId sums,
                                const TaskRange& range) const {
  return over_points("multiples/multiply", range.count,
                     (1 + 8 * range.doublings + 10 * range.additions) * product_cost(),
                     {points, tasks, sums, range.first, range.count});
}

Dispatch PointShaders::to_affine(BufferId sums, uint32_t count, BufferId target, const Places& places) const {
  constexpr uint64_t run_length = 32;
  const uint32_t runs = word(ceil_div(count, run_length));
  const uint64_t inversion = 3 * group_.degree * curve_of(group_.curve).modulus.bit_width() / 2;
  return over_points("multiples/affine", runs, (inversion + 10 * run_length) * product_cost(),
                     {sums, target, count, runs, places.first, places.log_distance, places.reversed_bits});
}

Dispatch PointShaders::combine(uint64_t count, std::vector<Argument> arguments) const {
  return over_points("msm/combine", count, 14 * product_cost(), std::move(arguments));
}

}  // namespace zkgpu::kernels
