#include "cli/advice/diagnosis.hpp"

#include <bit>

#include "engine/base/bits.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu::cli {
namespace {

// Any two lone values are some constant apart, so of those only the Montgomery factor tells anything.
bool is_telling(const Element& factor, const Matrix& actual) {
  const Field& field = field_of(actual.shape().field);
  const Element montgomery = field.montgomery_factor();
  if (factor == 1 || factor == montgomery || factor == field.inverse(montgomery)) return true;
  unsigned nonzero = 0;
  for (uint64_t i = 0; i < actual.shape().elements() && nonzero < 2; ++i)
    nonzero += actual.get(i) != 0 ? 1U : 0U;
  return factor != 0 && nonzero == 2;
}

// Returns the factor between the two under that rearrangement, if there is one.
std::optional<Element> factor_between(const Matrix& actual, const Matrix& expected, const Diagnosis& how) {
  const Shape& shape = actual.shape();
  const Field& field = field_of(shape.field);
  const Shape stored = how.is_transposed ? shape.in_other_layout() : shape;
  const auto ours = [&](uint64_t i) {
    return actual.get(shape.index(i / shape.row_length(), i % shape.row_length()));
  };
  const auto theirs = [&](uint64_t i) {
    const uint64_t row = i / shape.row_length();
    return expected.get(stored.index(how.is_bit_reversed ? reverse_bits(row, floor_log2(shape.rows)) : row,
                                     i % shape.row_length()));
  };
  const auto first = find_first(0, shape.elements(), grain_for(4), [&](uint64_t i) { return ours(i) != 0; });
  if (!first) return std::nullopt;
  const Element factor = field.multiply(theirs(*first), field.inverse(ours(*first)));
  const auto differs = [&](uint64_t i) {
    return (factor == 1 ? ours(i) : field.multiply(ours(i), factor)) != theirs(i);
  };
  if (!is_telling(factor, actual) || find_first(0, shape.elements(), grain_for(8), differs))
    return std::nullopt;
  return factor;
}

}  // namespace

std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected) {
  const Shape& shape = actual.shape();
  if (shape.item != Item::element || shape.bytes() != expected.shape().bytes()) return std::nullopt;
  for (const bool is_transposed : {false, true}) {
    for (const bool is_bit_reversed : {false, true}) {
      if ((is_transposed && shape.columns == 1) || (is_bit_reversed && !std::has_single_bit(shape.rows)))
        continue;
      if (const auto factor = factor_between(actual, expected, {is_bit_reversed, is_transposed}))
        return Diagnosis{is_bit_reversed, is_transposed, *factor};
    }
  }
  return std::nullopt;
}

}  // namespace zkgpu::cli
