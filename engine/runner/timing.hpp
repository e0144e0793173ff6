#pragma once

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

}  // namespace zkgpu
