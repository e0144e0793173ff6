#include "engine/runner/diagnosis.hpp"

#include <atomic>
#include <bit>

#include "engine/base/bits.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu {
namespace {

// Equal rows offer several roots each; this many are tried, so that the time stays linear.
constexpr unsigned root_attempts = 32;

// Compares the two matrices under one rearrangement. Rows go by their natural indices.
class Diagnoser {
 public:
  Diagnoser(const Matrix& actual, const Matrix& expected, Rearrangement how, Order order)
      : actual_(actual),
        expected_(expected),
        how_(how),
        order_(order),
        shape_(actual.shape()),
        expected_shape_(shape_),
        field_(field_of(shape_.field)) {
    if (includes(how, Rearrangement::transposed)) {
      expected_shape_.layout = shape_.layout == Layout::rows ? Layout::columns : Layout::rows;
    }
  }

  [[nodiscard]] std::optional<Diagnosis> same_root() const {
    const std::optional<Element> factor = first_ratio(shape_.rows);
    return factor ? confirm(*factor, 1, 0) : std::nullopt;
  }

  // With root^k for the root, row i is our row k i. Among the odd powers, root^(k (2 i + 1)) is the point of
  // our row k i + (k - 1) / 2. So one expected row, found among ours, gives k.
  [[nodiscard]] std::optional<Diagnosis> other_root(RootPowers powers) const {
    const bool odd = powers == RootPowers::odd;
    for (const Element& factor : likely_factors(powers)) {
      for (const uint64_t row : rows_like(odd ? 0 : 1, factor)) {
        const uint64_t k = odd ? 2 * row + 1 : row;
        if (k % 2 == 0) continue;
        if (auto diagnosis = confirm(factor, k, odd ? row : 0)) return diagnosis;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] uint64_t reversed_if(bool reversed, uint64_t row) const {
    return reversed ? reverse_bits(row, floor_log2(shape_.rows)) : row;
  }
  [[nodiscard]] Element actual(uint64_t row, uint64_t place) const {
    return actual_.get(shape_.index(reversed_if(order_ == Order::bit_reversed, row), place));
  }
  [[nodiscard]] Element expected(uint64_t row, uint64_t place) const {
    const bool reversed = (order_ == Order::bit_reversed) != includes(how_, Rearrangement::bit_reversed);
    return expected_.get(expected_shape_.index(reversed_if(reversed, row), place));
  }

  // Returns expected over actual, at the first actual element of the top `rows` that is not zero.
  [[nodiscard]] std::optional<Element> first_ratio(uint64_t rows) const {
    for (uint64_t row = 0; row < rows; ++row) {
      for (uint64_t place = 0; place < shape_.row_length(); ++place) {
        if (const Element ours = actual(row, place); ours != 0) {
          return field_.multiply(expected(row, place), field_.inverse(ours));
        }
      }
    }
    return std::nullopt;
  }

  // Among all powers, no root moves row 0, so that row tells the factor unless it is zero.
  [[nodiscard]] std::vector<Element> likely_factors(RootPowers powers) const {
    if (const auto ratio = powers == RootPowers::all ? first_ratio(1) : std::nullopt) return {*ratio};
    return {1, field_.montgomery_factor(), field_.inverse(field_.montgomery_factor())};
  }

  // Returns the actual rows that, times `factor`, are the expected row `wanted`.
  [[nodiscard]] std::vector<uint64_t> rows_like(uint64_t wanted, const Element& factor) const {
    if (factor == 0) return {};
    const Element inverse = field_.inverse(factor);
    const auto unscaled = [&](uint64_t place) { return field_.multiply(expected(wanted, place), inverse); };
    const Element first = unscaled(0);
    std::vector<uint64_t> rows;
    for (uint64_t row = 0; row < shape_.rows && rows.size() < root_attempts; ++row) {
      if (actual(row, 0) != first) continue;
      uint64_t place = 1;
      while (place < shape_.row_length() && actual(row, place) == unscaled(place)) ++place;
      if (place == shape_.row_length()) rows.push_back(row);
    }
    return rows;
  }

  // Returns the diagnosis, if each expected row i is `factor` times the actual row k i + offset.
  [[nodiscard]] std::optional<Diagnosis> confirm(const Element& factor, uint64_t k, uint64_t offset) const {
    const Scaling scaling = scaling_of(factor);
    // Any two lone values are some constant apart.
    if (factor == 0 || (scaling == Scaling::constant && !has_two_nonzero())) return std::nullopt;
    std::atomic<bool> holds = true;
    parallel_ranges(shape_.rows, grain_for(shape_.row_length()), [&](uint64_t begin, uint64_t end) {
      for (uint64_t row = begin; row < end && holds; ++row) {
        for (uint64_t place = 0; place < shape_.row_length(); ++place) {
          const Element ours = actual((k * row + offset) % shape_.rows, place);
          if ((factor == 1 ? ours : field_.multiply(ours, factor)) != expected(row, place)) holds = false;
        }
      }
    });
    return holds ? std::optional(Diagnosis{how_, scaling, factor, k}) : std::nullopt;
  }

  [[nodiscard]] Scaling scaling_of(const Element& factor) const {
    if (factor == 1) return Scaling::none;
    if (factor == field_.montgomery_factor()) return Scaling::to_montgomery;
    return factor == field_.inverse(field_.montgomery_factor()) ? Scaling::from_montgomery
                                                                : Scaling::constant;
  }

  [[nodiscard]] bool has_two_nonzero() const {
    unsigned nonzero = 0;
    for (uint64_t i = 0; i < shape_.elements() && nonzero < 2; ++i) nonzero += actual_.get(i) != 0 ? 1U : 0U;
    return nonzero == 2;
  }

  const Matrix& actual_;
  const Matrix& expected_;
  Rearrangement how_;
  Order order_;
  const Shape& shape_;
  Shape expected_shape_;
  const Field& field_;
};

std::vector<Rearrangement> rearrangements_of(const Shape& shape) {
  std::vector<Rearrangement> all{Rearrangement::none};
  if (std::has_single_bit(shape.rows)) all.push_back(Rearrangement::bit_reversed);
  if (shape.columns > 1) all.push_back(Rearrangement::transposed);
  if (std::has_single_bit(shape.rows) && shape.columns > 1) all.push_back(Rearrangement::both);
  return all;
}

}  // namespace

std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected,
                                  std::optional<RowPowers> rows) {
  if (actual.shape().bytes() != expected.shape().bytes()) return std::nullopt;
  const std::vector<Rearrangement> rearrangements = rearrangements_of(actual.shape());
  for (const Rearrangement how : rearrangements) {
    if (auto diagnosis = Diagnoser(actual, expected, how, Order::natural).same_root()) return diagnosis;
  }
  if (!rows || actual.shape().rows < 2) return std::nullopt;
  for (const Rearrangement how : rearrangements) {
    if (auto diagnosis = Diagnoser(actual, expected, how, rows->order).other_root(rows->powers)) {
      return diagnosis;
    }
  }
  return std::nullopt;
}

}  // namespace zkgpu
