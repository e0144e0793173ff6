// Running work that does not fit a device whole.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/ops/backend.hpp"
#include "engine/runner/parts.hpp"

namespace zkgpu {

struct SplitPlan {
  std::vector<Stage> stages;  // none where the work cannot be made to fit
  uint64_t least_bytes = 0;   // then, what the smallest parts would need

  [[nodiscard]] uint64_t parts() const;
};

// With the largest parts that fit `available_bytes` of the backend's memory.
SplitPlan plan_split(const Backend& backend, const Problem& problem, uint64_t available_bytes);

struct HostOutcome {
  std::optional<Matrix> result;
  std::optional<uint64_t> found;
};

using PartRunner = std::function<HostOutcome(const Part&, std::span<const Matrix>)>;

// Gathers each part's operands, has it run, and puts the results together.
HostOutcome run_parts(const Problem& problem, const SplitPlan& plan, std::vector<Matrix> operands,
                      const PartRunner& run);

}  // namespace zkgpu
