// The permutations as the kernels of shaders/hash see them.
#pragma once

#include <string_view>
#include <vector>

#include "engine/kernels/plan.hpp"
#include "engine/math/permutation.hpp"

namespace zkgpu::kernels {

// The constants of one permutation, as a table of one plan.
class PermutationTable {
 public:
  // Every device allows this many in a group.
  static constexpr uint32_t invocations = 128;

  PermutationTable(Plan& plan, const Permutation& permutation);

  // Returns the cost of one call, as in Dispatch::cost.
  [[nodiscard]] uint64_t cost() const { return cost_; }

  // Dispatches `kernel` over this permutation, for `tasks` invocations that each call it `calls` times. The
  // table is its first argument, and the kernel's own specialisation constants follow the permutation's.
  [[nodiscard]] Dispatch dispatch(std::string_view kernel, uint64_t tasks, uint64_t calls,
                                  std::vector<Argument> arguments,
                                  std::initializer_list<bool> constants = {}) const;

 private:
  std::string_view variant_;
  std::vector<uint32_t> constants_;
  uint64_t cost_ = 0;
  BufferId table_{};
};

}  // namespace zkgpu::kernels
