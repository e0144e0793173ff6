// The permutations as the kernels of shaders/hash see them.
#pragma once

#include <string_view>
#include <vector>

#include "engine/kernels/plan.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu::kernels {

// One permutation within one plan, which gets its table.
class Permutation {
 public:
  // In a group. Every device allows this many.
  static constexpr uint32_t invocations = 128;

  // `width` is the hash's state length, or 2 for the compression of poseidon2-bn254.
  Permutation(Plan& plan, HashId hash, uint64_t width);

  // Of one call, as in Dispatch::cost.
  [[nodiscard]] uint64_t cost() const { return cost_; }

  // `kernel` over this permutation, for `tasks` invocations that each call it `calls` times. The table is its
  // first argument.
  [[nodiscard]] Dispatch dispatch(std::string_view kernel, uint64_t tasks, uint64_t calls,
                                  std::vector<Argument> arguments) const;

 private:
  std::string_view variant_;
  uint64_t cost_ = 0;
  BufferId table_{};
};

// The Montgomery forms of `elements`, as a shader's load_element reads them.
std::vector<std::byte> montgomery_table(const Field& field, std::vector<Element> elements);

}  // namespace zkgpu::kernels
