// The dispatches that the kernels over points share.
#pragma once

#include "engine/curves/endomorphism.hpp"
#include "engine/kernels/run/plan.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// An MSM cuts its sorted list into runs; see shaders/msm/runs.glsl. Longer runs leave fewer pieces to join,
// but more runs keep more of the device busy.
inline constexpr uint32_t shortest_run = 16, longest_run = 128, ample_runs = 1 << 18;
// So many pieces of a sum are joined at each level.
inline constexpr uint32_t fan_in = 4;

// This must match shaders/multiples/task.glsl.
inline constexpr uint64_t task_bytes = 64;

// The values must match those in shaders/msm/combine.comp.
enum class Combining : uint32_t { runs, halves, terms, butterflies };

// Some consecutive tasks, and the average numbers of doublings and additions that they take.
struct TaskRange {
  uint32_t first, count;
  uint64_t doublings = most_digits_mod_pi, additions = most_digits_mod_pi;
};

// Where a list of sums goes, as shaders/point_ntt/places.glsl reckons it.
struct Places {
  uint32_t first = 0, log_distance = 0, reversed_bits = 0;
};

class PointShaders {
 public:
  // Throws where the device cannot work in that group.
  PointShaders(const Group& group, const vulkan::Limits& limits);

  // Returns the size of a point in scratch memory.
  [[nodiscard]] uint32_t sum_bytes() const;
  [[nodiscard]] uint64_t product_cost() const;
  // Returns how many tasks a plan should hold at once. They fill any device, and more would only take memory.
  [[nodiscard]] uint32_t ample_tasks() const;

  // Gives each of `count` items one invocation, or in G2 a pair. The shader's variant is that of the group.
  [[nodiscard]] Dispatch over_points(std::string_view shader, uint64_t count, uint64_t cost,
                                     std::vector<Argument> arguments) const;
  // Gives each item one invocation of a shader that recodes scalars. Its variant is that of the curve.
  [[nodiscard]] Dispatch over_scalars(std::string_view shader, uint64_t count,
                                      std::vector<Argument> arguments) const;

  [[nodiscard]] Dispatch multiply(BufferId points, BufferId tasks, BufferId sums,
                                  const TaskRange& range) const;
  [[nodiscard]] Dispatch to_affine(BufferId sums, uint32_t count, BufferId target,
                                   const Places& places = {}) const;
  // `arguments` are those of shaders/msm/combine.comp.
  [[nodiscard]] Dispatch combine(uint64_t count, std::vector<Argument> arguments) const;

 private:
  Group group_;
  vulkan::Limits limits_;
};

}  // namespace zkgpu::kernels
