// The permutations as the kernels of shaders/hash see them.
#pragma once

#include <string>
#include <vector>

#include "engine/kernels/run/plan.hpp"
#include "engine/math/permutation.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// Who works on a state: one invocation, or a team with one for each word, as in shaders/hash/team.glsl.
// Separate teams pass nothing to each other, and so form small workgroups, whose barriers cost less.
enum class Crew { alone, team, separate_team };

bool has_teams(const Permutation& permutation);

// The constants of one permutation, as a table of one plan.
class PermutationTable {
 public:
  // Every device allows this many invocations in a workgroup.
  static constexpr uint32_t invocations = 128;

  PermutationTable(Plan& plan, const Permutation& permutation, const vulkan::Limits& limits,
                   Crew crew = Crew::alone);

  // Returns how many states a workgroup works on, which is a power of two.
  [[nodiscard]] uint32_t tasks_in_group() const { return tasks_in_group_; }

  // Returns the cost of one call, as in Dispatch::cost.
  [[nodiscard]] uint64_t cost() const { return cost_; }

  // Dispatches `kernel` over this permutation, for `tasks` states that each go through it `calls` times. The
  // table is its first argument, and the kernel's own specialisation constants follow the permutation's.
  [[nodiscard]] Dispatch dispatch(std::string_view kernel, uint64_t tasks, uint64_t calls,
                                  std::vector<Argument> arguments,
                                  std::initializer_list<bool> constants = {}) const;

 private:
  std::string variant_;
  std::vector<uint32_t> constants_;
  uint32_t crew_size_ = 1, tasks_in_group_ = invocations;
  uint64_t cost_ = 0;
  BufferId table_{};
};

}  // namespace zkgpu::kernels
