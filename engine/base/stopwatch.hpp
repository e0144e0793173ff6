#pragma once

#include <chrono>
#include <vector>

namespace zkgpu {

// Wall time since it was made.
class Stopwatch {
 public:
  [[nodiscard]] double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

std::vector<double> wall_times_ms(size_t runs, const auto& action) {
  std::vector<double> times(runs);
  for (double& time : times) {
    const Stopwatch stopwatch;
    action();
    time = stopwatch.elapsed_ms();
  }
  return times;
}

}  // namespace zkgpu
