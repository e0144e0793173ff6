#pragma once

#include <functional>

#include "engine/base/parallel.hpp"
#include "engine/data/matrix.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {

// Combines two matrices element by element. A shorter `b` is repeated.
template <class Operator>
Matrix combine(const Matrix& a, const Matrix& b, Operator apply) {
  Matrix result(a.shape());
  const std::byte* left = a.bytes().data();
  const std::byte* right = b.bytes().data();
  std::byte* target = result.writable_bytes().data();
  const uint64_t period = b.shape().elements();
  with_field(a.shape().field(), [&]<class F>(F) {
    parallel_ranges(a.shape().elements(), grain_for(4), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin, j = begin % period; i < end; ++i, j = j + 1 < period ? j + 1 : 0) {
        apply(F::load(left + i * sizeof(F)), F::load(right + j * sizeof(F))).store(target + i * sizeof(F));
      }
    });
  });
  return result;
}

inline Matrix multiply(const Matrix& a, const Matrix& b) { return combine(a, b, std::multiplies{}); }

}  // namespace zkgpu::reference
