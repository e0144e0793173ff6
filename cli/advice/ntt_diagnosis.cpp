// Let x be the input and y the expected data, and X and Y their inverse transforms under our root w. If y is
// c times a transform of x under the root w^k and the shift s, then for every j below the size:
//
//   forward   Y[k j] = c s^j x[j]
//   extend    Y[k j] = c s^j X[k j]     the right side is 0 past the input's length in both
//   inverse   y[j] = c s^-j X[k j]
//
// Three neighbouring j test a k whatever c and s are, and two then give c and s, in linear time.
#include "cli/advice/advice.hpp"
#include "engine/base/parallel.hpp"
#include "engine/math/prime_field.hpp"
#include "engine/math/split_mix.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::cli {
namespace {

// Sparse data lets many roots pass the test of three, and this bounds how many are tried in full.
constexpr unsigned root_attempts = 16;

// One column in one order, with its inverse transform.
struct Column {
  Order order;
  Matrix values;        // in natural order
  Matrix coefficients;  // only where the length is a power of two
};

// A transform is linear, so one random sum of the columns stands for them all. It hides a difference with a
// chance of about 1 / p, and then only the advice is wrong.
Matrix sum_of_columns(const Matrix& matrix, const Shape& shape) {
  Matrix sum({shape.field(), shape.rows});
  with_field(shape.field(), [&]<class F>(F) {
    std::vector<F> weights;
    for (uint64_t place = 0; place < shape.row_length(); ++place)
      weights.push_back(F::from(1 + split_mix(0, place) % (F::field.modulus.words[0] - 1)));
    parallel_ranges(shape.rows, grain_for(4 * weights.size()), [&](uint64_t begin, uint64_t end) {
      for (uint64_t row = begin; row < end; ++row) {
        F total{};
        for (uint64_t place = 0; place < weights.size(); ++place)
          total += weights[place] * F::from(matrix.get(shape.index(row, place)));
        sum.set(row, total.element());
      }
    });
  });
  return sum;
}

// Returns the matrix as read in that order, and then in the other.
std::vector<Column> readings_of(const Matrix& matrix, const Shape& shape, Order order, const NttSpec& ours) {
  const Matrix sum = sum_of_columns(matrix, shape);
  if (!std::has_single_bit(shape.rows)) return {{order, sum, {}}};
  const unsigned log_rows = floor_log2(shape.rows);
  const Element root = field_of(shape.field()).power(ours.root, pow2(ours.log_size - log_rows));
  std::vector<Column> columns;
  for (const Order tried : {order, opposite(order)}) {
    const Matrix values = tried == Order::natural ? sum : reference::convert({.reverse_rows = true}, sum);
    columns.push_back({tried, values, reference::ntt({Transform::inverse, log_rows, root}, values)});
  }
  return columns;
}

// Solves left(j) = c t^j right(j).
class Equation {
 public:
  Equation(Transform transform, const Column& input, const Column& expected)
      : transform_(transform),
        field_(field_of(input.values.shape().field())),
        left_(transform == Transform::inverse ? expected.values : expected.coefficients),
        right_(transform == Transform::forward ? input.values : input.coefficients),
        size_(left_.shape().rows),
        length_(right_.shape().rows),
        probe_(first_odd_term()) {}

  // Returns the least odd k from `first` on that may fit.
  [[nodiscard]] std::optional<uint64_t> next_power(uint64_t first) const {
    if (first >= size_) return std::nullopt;
    const auto half =
        find_first(first / 2, size_ / 2, grain_for(16), [&](uint64_t i) { return may_fit(2 * i + 1); });
    return half ? std::optional(2 * *half + 1) : std::nullopt;
  }

  // Returns the only t that can fit. With no two neighbouring terms, c is taken to be 1.
  [[nodiscard]] std::optional<Element> ratio(uint64_t k) const {
    const auto pair = find_first(1, length_, grain_for(4),
                                 [&](uint64_t j) { return right(k, j - 1) != 0 && right(k, j) != 0; });
    const uint64_t j = pair.value_or(1);
    const Element before = pair ? term_ratio(k, j - 1) : 1;
    const Element t = j < size_ ? field_.multiply(term_ratio(k, j), field_.inverse(before)) : 0;
    return t == 0 ? std::nullopt : std::optional(t);
  }

  // Returns c, if k and t fit.
  [[nodiscard]] std::optional<Element> factor(uint64_t k, const Element& t) const {
    std::optional<Element> c;
    Element weight = 1;  // t^j, and times c once that is known
    for (uint64_t j = 0; j < size_; ++j, weight = field_.multiply(weight, t)) {
      if (!c && right(k, j) != 0) {
        c = field_.multiply(term_ratio(k, j), field_.inverse(weight));
        weight = field_.multiply(weight, *c);
      }
      if (left(k, j) != field_.multiply(weight, right(k, j))) return std::nullopt;
    }
    return c == 0 ? std::nullopt : c;
  }

 private:
  [[nodiscard]] Element left(uint64_t k, uint64_t j) const {
    return left_.get(transform_ == Transform::inverse ? j : k * j % size_);
  }
  [[nodiscard]] Element right(uint64_t k, uint64_t j) const {
    return j >= length_ ? 0 : right_.get(transform_ == Transform::forward ? j : k * j % length_);
  }
  // Returns 0 where either side is.
  [[nodiscard]] Element term_ratio(uint64_t k, uint64_t j) const {
    return field_.multiply(left(k, j), field_.inverse(right(k, j)));
  }

  // An odd j tells all k apart. This looks on the side that k does not move.
  [[nodiscard]] uint64_t first_odd_term() const {
    for (uint64_t j = 1; j < length_ && transform_ != Transform::extend; j += 2) {
      if ((transform_ == Transform::inverse ? left(1, j) : right(1, j)) != 0) return j;
    }
    return 1;
  }

  [[nodiscard]] bool may_fit(uint64_t k) const {
    std::array<Element, 3> l{}, r{};
    for (uint64_t i = 0; i < 3 && probe_ + i < size_; ++i) {
      l[i] = left(k, probe_ + i);
      r[i] = right(k, probe_ + i);
      if ((l[i] == 0) != (r[i] == 0)) return false;
    }
    const auto product = [&](const auto& outer, const auto& inner) {
      return field_.multiply(field_.multiply(outer[0], outer[2]), field_.multiply(inner[1], inner[1]));
    };
    return product(l, r) == product(r, l);
  }

  Transform transform_;
  const Field& field_;
  const Matrix& left_;
  const Matrix& right_;
  uint64_t size_;
  uint64_t length_;
  uint64_t probe_;
};

void add_matches(std::vector<TransformMatch>& matches, const NttSpec& ours, Transform transform,
                 const Column& input, const Column& expected) {
  const Field& field = field_of(input.values.shape().field());
  const Equation equation(transform, input, expected);
  const auto ratio_of = [&](const Element& shift) {
    return transform == Transform::inverse ? field.inverse(shift) : shift;
  };
  std::optional<uint64_t> k = 1;
  for (unsigned attempt = 0; k && attempt < root_attempts; ++attempt, k = equation.next_power(*k + 2)) {
    // Sparse data does not settle the shift, so those that options name are tried too.
    std::vector<Element> shifts{ours.shift, 1, field.generator};
    if (ours.log_size < field.two_adicity) shifts.push_back(field.power(field.root(ours.log_size + 1), *k));
    const size_t usual_shifts = shifts.size(), before = matches.size();
    if (const auto ratio = equation.ratio(*k)) shifts.push_back(ratio_of(*ratio));
    for (size_t i = 0; i < shifts.size(); ++i) {
      if (std::ranges::count(std::span(shifts).first(i), shifts[i]) > 0) continue;
      const std::optional<Element> factor = equation.factor(*k, ratio_of(shifts[i]));
      // With as many unknowns as rows, anything fits.
      const uint64_t unknowns = (factor != 1 ? 1U : 0U) + (i >= usual_shifts ? 1U : 0U);
      if (!factor || unknowns >= pow2(ours.log_size)) continue;
      const NttSpec spec{transform, ours.log_size, field.power(ours.root, *k),
                         shifts[i], input.order,   expected.order};
      matches.push_back({spec, *factor});
    }
    if (k == 1 && matches.size() > before) return;
  }
}

}  // namespace

std::vector<TransformMatch> matching_transforms(const NttSpec& ours, const Matrix& input,
                                                const Matrix& expected) {
  const Shape result = input.shape().with_rows(pow2(ours.log_size));
  const bool grows = input.shape().rows < result.rows;
  std::vector<Transform> transforms{ours.transform};
  if (ours.transform != Transform::forward) transforms.push_back(Transform::forward);
  if (!grows && ours.transform != Transform::inverse) transforms.push_back(Transform::inverse);
  if (grows && ours.transform != Transform::extend && std::has_single_bit(input.shape().rows))
    transforms.push_back(Transform::extend);

  const std::vector<Column> inputs = readings_of(input, input.shape(), ours.in_order, ours);
  const std::vector<Column> outputs = readings_of(expected, result, ours.out_order, ours);
  std::vector<TransformMatch> matches;
  for (const Transform transform : transforms) {
    for (const Column& in : inputs) {
      if (grows && transform == Transform::forward && in.order != Order::natural) continue;
      for (const Column& out : outputs) add_matches(matches, ours, transform, in, out);
    }
  }
  return matches;
}

}  // namespace zkgpu::cli
