// Splitting work that does not fit a device into parts, and putting their results together.
#pragma once

#include "engine/ops/backend.hpp"

namespace zkgpu {

using Part = PartOf<Spec>;

// A problem in parts of `part_size` of its rule's units, a power of two. The last part may be smaller.
struct Stage {
  Problem problem;
  uint64_t part_size;
  // The indices, among the operands still unused, of those that this stage leaves for later stages.
  std::vector<size_t> deferred{};

  [[nodiscard]] uint64_t parts() const;
  [[nodiscard]] Part part(uint64_t index) const;
};

struct Split {
  std::vector<Stage> stages;  // none where the work cannot be made to fit
  uint64_t bytes = 0;         // the most that a part needs; with no stages, what the smallest parts would

  [[nodiscard]] uint64_t parts() const;
};

// Returns the backend's memory that operands, result, tables and scratch take together.
uint64_t bytes_needed(Backend& backend, const Problem& problem);

// Chooses the largest parts that fit `available_bytes` of the backend's memory.
Split split_to_fit(Backend& backend, const Problem& problem, uint64_t available_bytes);

using PartRunner = std::function<Outcome<Matrix>(const Part&, std::span<const Matrix>)>;

// Gathers each part's operands, has it run, and puts the results together.
Outcome<Matrix> run_parts(const Problem& problem, const Split& split, std::vector<Matrix> operands,
                          const PartRunner& run);

}  // namespace zkgpu
