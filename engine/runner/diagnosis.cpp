#include "engine/runner/diagnosis.hpp"

#include <atomic>
#include <bit>
#include <functional>

#include "engine/math/bits.hpp"
#include "engine/math/parallel.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {
namespace {

// Where in the expected matrix the actual element of a row and place would be stored.
using Arrangement = std::function<uint64_t(uint64_t row, uint64_t place)>;

// Equal rows offer several roots each; this many are tried, so that the time stays linear.
constexpr unsigned root_attempts = 32;

class Diagnoser {
 public:
  Diagnoser(const Matrix& actual, const Matrix& expected)
      : actual_(actual),
        expected_(expected),
        shape_(actual.shape()),
        field_(field_of(shape_.field)),
        log_rows_(floor_log2(shape_.rows)) {}

  [[nodiscard]] std::optional<Diagnosis> rearranged(Rearrangement how) const {
    Shape stored = shape_;
    if (how == Rearrangement::transposed)
      stored.layout = shape_.layout == Layout::rows ? Layout::columns : Layout::rows;
    const Order order = how == Rearrangement::bit_reversed ? Order::bit_reversed : Order::natural;
    if (order == Order::bit_reversed && !std::has_single_bit(shape_.rows)) return std::nullopt;
    const Arrangement arrangement = [&](uint64_t row, uint64_t place) {
      return stored.index(position(row, order), place);
    };

    const std::optional<Element> factor = first_ratio(arrangement);
    if (!factor || !explains(arrangement, *factor)) return std::nullopt;
    const Scaling scaling = scaling_of(*factor);
    // Any two lone values are some constant apart.
    if (scaling == Scaling::constant && !has_two_nonzero()) return std::nullopt;
    return Diagnosis{how, scaling, *factor};
  }

  // With root^k for the root, value i is our value k i. Where the shift is the negacyclic root it changes
  // too: the point shift^(2 i + 1) becomes shift^(k (2 i + 1)), which is our point k i + (k - 1) / 2.
  [[nodiscard]] std::optional<Diagnosis> other_root(const NttSpec& spec) const {
    const bool forward = spec.transform == Transform::forward;
    if (!forward && (spec.transform == Transform::extend || spec.shift != 1)) return std::nullopt;
    if (forward && field_.multiply(spec.shift, spec.shift) == spec.root) {
      for (const uint64_t offset : rows_like(0, spec.out_order)) {
        if (is_affine(2 * offset + 1, offset, spec.out_order)) return with_root(spec.shift, 2 * offset + 1);
      }
    }
    if (shape_.rows < 2) return std::nullopt;
    for (const uint64_t k : rows_like(1, spec.out_order)) {
      if (k % 2 == 1 && is_affine(k, 0, spec.out_order)) return with_root(spec.root, k);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] uint64_t position(uint64_t row, Order order) const {
    return order == Order::natural ? row : reverse_bits(row, log_rows_);
  }
  [[nodiscard]] Element at(uint64_t row, uint64_t place) const {
    return actual_.get(shape_.index(row, place));
  }

  [[nodiscard]] Diagnosis with_root(const Element& root, uint64_t exponent) const {
    return {.rearrangement = Rearrangement::other_root, .root = field_.power(root, exponent)};
  }

  // Expected over actual, at the first actual element that is not zero. None unless that is a nonzero ratio.
  [[nodiscard]] std::optional<Element> first_ratio(const Arrangement& arrangement) const {
    for (uint64_t row = 0; row < shape_.rows; ++row) {
      for (uint64_t place = 0; place < shape_.width(); ++place) {
        if (at(row, place) == 0) continue;
        const Element ratio =
            field_.multiply(expected_.get(arrangement(row, place)), field_.inverse(at(row, place)));
        return ratio == 0 ? std::nullopt : std::optional(ratio);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool explains(const Arrangement& arrangement, const Element& factor) const {
    std::atomic<bool> holds = true;
    parallel_ranges(shape_.rows, grain_for(shape_.width()), [&](uint64_t begin, uint64_t end) {
      for (uint64_t row = begin; row < end && holds; ++row) {
        for (uint64_t place = 0; place < shape_.width(); ++place) {
          const Element scaled = factor == 1 ? at(row, place) : field_.multiply(at(row, place), factor);
          if (scaled != expected_.get(arrangement(row, place))) holds = false;
        }
      }
    });
    return holds;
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

  // The natural indices of actual rows that equal the expected row of natural index `index`.
  [[nodiscard]] std::vector<uint64_t> rows_like(uint64_t index, Order order) const {
    std::vector<uint64_t> rows;
    const uint64_t wanted = position(index, order);
    for (uint64_t row = 0; row < shape_.rows && rows.size() < root_attempts; ++row) {
      uint64_t place = 0;
      while (place < shape_.width() && at(row, place) == expected_.get(shape_.index(wanted, place))) ++place;
      if (place == shape_.width()) rows.push_back(position(row, order));
    }
    return rows;
  }

  // Whether expected row i is actual row k i + offset, by natural indices, for an odd k.
  [[nodiscard]] bool is_affine(uint64_t k, uint64_t offset, Order order) const {
    const uint64_t k_inverse = montgomery::word_inverse(k);
    return explains(
        [&](uint64_t row, uint64_t place) {
          return shape_.index(position((position(row, order) - offset) * k_inverse % shape_.rows, order),
                              place);
        },
        1);
  }

  const Matrix& actual_;
  const Matrix& expected_;
  const Shape& shape_;
  const Field& field_;
  unsigned log_rows_;
};

}  // namespace

std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected, const NttSpec* transform) {
  if (actual.shape().bytes() != expected.shape().bytes()) return std::nullopt;
  const Diagnoser diagnoser(actual, expected);
  for (const Rearrangement how :
       {Rearrangement::none, Rearrangement::bit_reversed, Rearrangement::transposed}) {
    if (auto diagnosis = diagnoser.rearranged(how)) return diagnosis;
  }
  return transform != nullptr ? diagnoser.other_root(*transform) : std::nullopt;
}

}  // namespace zkgpu
