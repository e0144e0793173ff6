#include "engine/base/parallel.hpp"
#include "engine/data/region.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {

Matrix permute(const PermuteSpec& spec, const Matrix& input) {
  Matrix result(input.shape());
  parallel_ranges(input.shape().rows, grain_for(permutation_cost), [&](uint64_t begin, uint64_t end) {
    for (uint64_t row = begin; row < end; ++row) {
      std::vector<Element> state = row_of(input, row);
      spec.permutation.apply(state);
      for (size_t i = 0; i < state.size(); ++i) result.set(row * state.size() + i, state[i]);
    }
  });
  return result;
}

}  // namespace zkgpu::reference
