#pragma once

#include <string>
#include <vector>

#include "engine/data/matrix.hpp"
#include "engine/runner/timing.hpp"

namespace zkgpu::cli {

struct Measurement {
  std::string label;
  std::string command;
  std::vector<std::string> args{};
  std::string id{};    // empty where the work could not even be planned
  Shape shape{};       // of the first operand; for a search, a candidate a row
  uint64_t items = 0;  // that one run handles
  std::string_view unit{};
  bool verified = false;
  Timing timing{};
  std::string skipped{};          // why, or empty
  std::optional<double> ratio{};  // of its time to a baseline's

  [[nodiscard]] double per_second() const {
    return timing.median_ms > 0 ? 1000 * static_cast<double>(items) / timing.median_ms : 0;
  }
};

}  // namespace zkgpu::cli
