#include "engine/base/parallel.hpp"
#include "engine/curves/affine_lists.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

// A circuit's negative coefficients are mostly small, and in the subgroup c P is (r - c) (-P).
template <class F>
Xyzz<F> term_of(const Element& coefficient, const Affine<F>& point) {
  const Element opposite = field_of(F::curve.id).modulus - coefficient;
  return coefficient < opposite ? multiple(point, coefficient) : multiple(-point, opposite);
}

template <class F>
void sum_terms(std::span<const Matrix> operands, Matrix& result) {
  const Matrix &coefficients = operands[0], &points = operands[1], &numbers = operands[2];
  std::vector<Xyzz<F>> terms(points.shape().rows);
  parallel_ranges(terms.size(), 256, [&](uint64_t i, uint64_t end) {
    for (; i < end; ++i)
      terms[i] = term_of(coefficients.get(i), load<Affine<F>>(&points.bytes()[i * sizeof(Affine<F>)]));
  });
  // Each thread passes over all the terms, and takes those of its own sums.
  const uint64_t count = result.shape().rows;
  parallel_ranges(count, ceil_div(count, thread_count()), [&](uint64_t first, uint64_t end) {
    std::vector<Xyzz<F>> sums(end - first);
    const std::span<const std::byte> stored = numbers.bytes();
    for (size_t i = 0; i < terms.size(); ++i) {
      const auto number = load<uint32_t>(&stored[i * sizeof(uint32_t)]);
      if (number >= first && number < end) sums[number - first] = sums[number - first] + terms[i];
    }
    store_affine(sums, result.row_range(first, end - first).writable_bytes());
  });
}

}  // namespace

Matrix sparse_sum(const SparseSumSpec& spec, std::span<const Matrix> operands) {
  Matrix result(operands[1].shape().with_rows(spec.sums));
  with_group(result.shape().group(), [&]<class F>(F) { sum_terms<F>(operands, result); });
  return result;
}

}  // namespace zkgpu::reference
