// Evaluating columns at a point by Lagrange's formula, and reducing their openings, both from the
// definitions.
#include <mutex>

#include "engine/base/parallel.hpp"
#include "engine/data/region.hpp"
#include "engine/math/extension_arithmetic.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// Returns 1 / (z - x) for each x, with one inversion for all.
template <class Arithmetic, class F = typename Arithmetic::F, class Entry = typename Arithmetic::Value>
std::vector<Entry> inverse_distances(const Extension& extension, const Arithmetic& arithmetic,
                                     const ExtensionElement& point, const std::vector<F>& xs) {
  const auto distance = [z = arithmetic.from(point)](const F& x) {
    Entry difference = z;
    difference[0] -= x;
    return difference;
  };
  std::vector<Entry> inverses;
  Entry product{F::from(1)};
  for (const F& x : xs) {
    inverses.push_back(product);
    product = arithmetic.multiply(product, distance(x));
  }
  Entry inverse = arithmetic.from(extension.inverse(arithmetic.entry(product)));
  for (size_t i = xs.size(); i-- > 0;) {
    inverses[i] = arithmetic.multiply(inverses[i], inverse);
    inverse = arithmetic.multiply(inverse, distance(xs[i]));
  }
  return inverses;
}

template <class F>
F element_at(const Matrix& matrix, const std::byte* elements, uint64_t row, uint64_t place) {
  return F::load(elements + matrix.shape().index(row, place) * sizeof(F));
}

// A thread takes enough rows to spread the cost of its one inversion, or fewer where rows are long.
uint64_t grain_of(const Shape& shape) { return grain_for(shape.row_length() + 64); }

// L_i(z) = (z^n - s^n) / (n s^n) x_i / (z - x_i), where x_i^n = s^n.
template <class Arithmetic, class F = typename Arithmetic::F>
Matrix evaluate_over(const Arithmetic& arithmetic, const EvaluateSpec& spec, const Matrix& input) {
  const Shape& shape = input.shape();
  const Extension extension = spec.extension(shape.field());
  const unsigned log_rows = floor_log2(shape.rows);
  const uint64_t n = shape.rows >> spec.log_blowup;
  const Powers<F> points(F::from(F::field.root(floor_log2(n))), floor_log2(n), F::from(spec.shift));

  std::vector<ExtensionElement> sums(shape.row_length(), extension.of(0));
  std::mutex adding;
  parallel_ranges(n, std::max<uint64_t>(grain_of(shape), 256), [&](uint64_t begin, uint64_t end) {
    std::vector<F> xs;
    for (uint64_t i = begin; i < end; ++i) xs.push_back(points[i]);
    const auto inverses = inverse_distances(extension, arithmetic, spec.point, xs);
    std::vector<typename Arithmetic::Value> own(sums.size());
    const std::byte* elements = input.bytes().data();
    for (uint64_t i = 0; i < xs.size(); ++i) {
      const uint64_t row = position((begin + i) << spec.log_blowup, log_rows, spec.order);
      for (uint64_t c = 0; c < own.size(); ++c)
        arithmetic.add_multiple(own[c], inverses[i], xs[i] * element_at<F>(input, elements, row, c));
    }
    const std::scoped_lock lock(adding);
    for (uint64_t c = 0; c < own.size(); ++c) sums[c] = extension.add(sums[c], arithmetic.entry(own[c]));
  });

  const F shift_power = F::from(spec.shift).power(n);
  const ExtensionElement vanishing =
      extension.subtract(extension.power(spec.point, n), extension.of(shift_power.element()));
  const ExtensionElement factor = extension.scale(vanishing, (F::from(n) * shift_power).inverse().element());
  for (ExtensionElement& sum : sums) sum = extension.multiply(sum, factor);
  return matrix_of_rows(shape_of(spec, {&shape, 1}), sums);
}

template <class Arithmetic, class F = typename Arithmetic::F>
void add_claim(const Arithmetic& arithmetic, const OpenedPoint& claim, const ReduceSpec& spec,
               const Matrix& input, ExtensionElement& weight, Matrix& codeword) {
  const Shape& shape = input.shape();
  const Extension extension = spec.extension(shape.field());
  const unsigned log_rows = floor_log2(shape.rows);
  const Powers<F> points(F::from(F::field.root(log_rows)), log_rows, F::from(spec.shift));

  std::vector<typename Arithmetic::Value> weights;
  ExtensionElement claimed = extension.of(0);
  for (const ExtensionElement& value : rows_of(claim.values)) {
    weights.push_back(arithmetic.from(weight));
    claimed = extension.add(claimed, extension.multiply(weight, value));
    weight = extension.multiply(weight, spec.alpha);
  }
  parallel_ranges(shape.rows, grain_of(shape), [&](uint64_t begin, uint64_t end) {
    std::vector<F> xs;
    for (uint64_t row = begin; row < end; ++row) xs.push_back(points[position(row, log_rows, spec.order)]);
    const auto inverses = inverse_distances(extension, arithmetic, claim.point, xs);
    const std::byte* elements = input.bytes().data();
    std::byte* target = codeword.writable_bytes().data() + begin * extension.degree * sizeof(F);
    for (uint64_t row = begin; row < end; ++row) {
      auto difference = arithmetic.from(claimed);
      for (uint64_t c = 0; c < weights.size(); ++c)
        arithmetic.add_multiple(difference, weights[c], -element_at<F>(input, elements, row, c));
      const auto quotient = arithmetic.multiply(difference, inverses[row - begin]);
      for (size_t i = 0; i < extension.degree; ++i, target += sizeof(F))
        (F::load(target) + quotient[i]).store(target);
    }
  });
}

}  // namespace

Matrix evaluate(const EvaluateSpec& spec, const Matrix& input) {
  Matrix values;
  with_arithmetic(spec.extension(input.shape().field()),
                  [&](const auto& arithmetic) { values = evaluate_over(arithmetic, spec, input); });
  return values;
}

Matrix reduce(const ReduceSpec& spec, std::span<const Matrix> operands) {
  const Shape& shape = operands[0].shape();
  Matrix codeword(shape_of(spec, {&shape, 1}));
  if (operands.size() > 1) copy_in_parallel(operands[1].bytes(), codeword.writable_bytes());
  ExtensionElement weight = spec.weight;
  with_arithmetic(spec.extension(shape.field()), [&](const auto& arithmetic) {
    for (const OpenedPoint& claim : spec.claims)
      add_claim(arithmetic, claim, spec, operands[0], weight, codeword);
  });
  return codeword;
}

}  // namespace zkgpu::reference
