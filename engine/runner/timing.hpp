#pragma once

#include <span>
#include <vector>

#include "engine/ops/backend.hpp"
#include "engine/runner/split.hpp"

namespace zkgpu {

// Where work is split, each figure is the sum over its parts.
struct Timing {
  unsigned runs = 0;
  double min_ms = 0;
  double median_ms = 0;
  double p95_ms = 0;
  double upload_ms = 0;
  double download_ms = 0;
  unsigned parts = 1;
};

// `operands` are on the host, and the split may have just one part.
Timing time_parts(Backend& backend, const Problem& problem, const Split& split, std::vector<Matrix> operands);

Timing time_protocol(DeviceType type, const std::function<void()>& protocol);

}  // namespace zkgpu
