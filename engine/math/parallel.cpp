#include "engine/math/parallel.hpp"

#include <algorithm>
#include <exception>

#include "engine/math/bits.hpp"

namespace zkgpu {

void parallel_ranges(uint64_t count, uint64_t grain, const std::function<void(uint64_t, uint64_t)>& action) {
  if (count <= grain) {
    if (count > 0) action(0, count);
    return;
  }
  const uint64_t ranges = ceil_div(count, grain);
  std::exception_ptr failure;
#pragma omp parallel for schedule(guided)
  for (uint64_t i = 0; i < ranges; ++i) {
    try {
      action(i * grain, std::min(count, (i + 1) * grain));
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace zkgpu
