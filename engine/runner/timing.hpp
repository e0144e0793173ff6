#pragma once

#include <span>
#include <vector>

#include "engine/ops/backend.hpp"
#include "engine/runner/split.hpp"

namespace zkgpu {

// In milliseconds. Where work is split, each figure is the sum over its parts.
struct Timing {
  unsigned runs = 0;
  double min_ms = 0;
  double median_ms = 0;
  double p95_ms = 0;
  double upload_ms = 0;
  double download_ms = 0;
  unsigned parts = 1;
};

// `operands` are on the host, and the plan may have just one part.
Timing time_parts(Backend& backend, const Problem& problem, const SplitPlan& plan,
                  std::vector<Matrix> operands);

}  // namespace zkgpu
