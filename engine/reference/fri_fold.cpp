// One halving: g(x^2) = (f(x) + f(-x)) / 2 + challenge (f(x) - f(-x)) / (2 x).
#include "engine/base/parallel.hpp"
#include "engine/math/extension.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// Multiplication by the challenge as a matrix over the base field: row j is challenge t^j.
template <class F>
std::vector<F> multiplication_matrix(const Extension& extension, ExtensionElement challenge) {
  std::vector<F> matrix;
  for (unsigned j = 0; j < extension.degree; ++j, challenge = extension.times_t(challenge)) {
    for (const Element& coefficient : challenge) matrix.push_back(F::from(coefficient));
  }
  return matrix;
}

template <class F>
Matrix halve(const Matrix& codeword, const std::vector<F>& times_challenge, const F& shift, const F& root,
             Order order) {
  const uint64_t degree = codeword.shape().row_length();
  const uint64_t rows = codeword.shape().rows / 2;
  const unsigned log_rows = floor_log2(rows);
  const F half = F::from(2).inverse();
  const Powers<F> half_over_x(root.inverse(), log_rows, half * shift.inverse());

  Matrix result(codeword.shape().with_rows(rows));
  const std::byte* source = codeword.bytes().data();
  F* target = unconverted<F>(result);
  parallel_ranges(rows, grain_for(degree * degree), [&](uint64_t begin, uint64_t end) {
    for (uint64_t row = begin; row < end; ++row) {
      const uint64_t i = position(row, log_rows, order);
      const F weight = half_over_x[i];
      F* folded = target + row * degree;
      for (uint64_t j = 0; j < degree; ++j) {
        const F at_x = unconverted<F>(source, position(i, log_rows + 1, order) * degree + j);
        const F at_minus_x = unconverted<F>(source, position(i + rows, log_rows + 1, order) * degree + j);
        folded[j] += (at_x + at_minus_x) * half;
        const F odd = (at_x - at_minus_x) * weight;
        for (uint64_t k = 0; k < degree; ++k) folded[k] += odd * times_challenge[j * degree + k];
      }
    }
  });
  return result;
}

}  // namespace

Matrix fri_fold(const FriFoldSpec& spec, const Matrix& codeword) {
  return with_field(codeword.shape().field(), [&]<class F>(F) {
    Matrix current = codeword;
    F shift = F::from(spec.shift), root = F::from(spec.root(codeword.shape()));
    const Extension extension = spec.extension(codeword.shape());
    for (const std::vector<Element>& challenge : spec.challenges) {
      current = halve(current, multiplication_matrix<F>(extension, challenge), shift, root, spec.order);
      shift *= shift;
      root *= root;
    }
    return current;
  });
}

}  // namespace zkgpu::reference
