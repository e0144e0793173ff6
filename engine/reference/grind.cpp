#include <atomic>

#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {

std::optional<uint64_t> grind(const GrindSpec& spec, const Progress& progress) {
  const uint64_t grain = grain_for(permutation_cost);
  // The windows grow from one grain, so that an easy search starts no thread.
  for (uint64_t begin = spec.start, window = grain; begin < spec.end;
       window = std::min(2 * window, window_permutations)) {
    const uint64_t end = std::min(begin + window, spec.end);
    const auto passes = [&](uint64_t candidate) { return is_witness(spec, candidate); };
    if (const std::optional<uint64_t> witness = find_first(begin, end, grain, passes)) return witness;
    begin = end;
    if (progress) progress(begin - spec.start, spec.end - spec.start);
  }
  return std::nullopt;
}

uint64_t try_every_candidate(const GrindSpec& spec) {
  std::atomic<uint64_t> witnesses = 0;
  parallel_ranges(spec.end - spec.start, grain_for(permutation_cost), [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) {
      if (is_witness(spec, spec.start + i)) ++witnesses;
    }
  });
  return witnesses;
}

}  // namespace zkgpu::reference
