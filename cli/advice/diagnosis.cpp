// How two matrices differ: by a convention of storage, or failing that, in which places.
#include <numeric>

#include "cli/advice/advice.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu::cli {
namespace {

// Any two lone values are some constant apart, so of those only the Montgomery factor tells anything.
bool is_telling(const Element& factor, const Matrix& actual) {
  const Field& field = field_of(actual.shape().field());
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
  const Field& field = field_of(shape.field());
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

// Returns where the marks lie, such as "rows 1 to 29, at a stride of 4".
std::string span_of(const std::vector<bool>& marks, std::string_view unit) {
  uint64_t count = 0, first = 0, last = 0, stride = 0;
  for (uint64_t i = 0; i < marks.size(); ++i) {
    if (!marks[i]) continue;
    if (count++ == 0) first = i;
    stride = std::gcd(stride, (last = i) - first);
  }
  if (count == 1) return fmt::format("{} {}", unit, first);
  if (count == marks.size()) return fmt::format("every {}", unit);
  std::string range = fmt::format("{}s {} to {}", unit, first, last);
  if (count == last - first + 1) return range;
  return stride > 1 && count > 2 ? fmt::format("{}, at a stride of {}", range, stride)
                                 : fmt::format("{} of the {}", count, range);
}

}  // namespace

std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected) {
  const Shape& shape = actual.shape();
  if (!shape.type.is_field() || shape.bytes() != expected.shape().bytes()) return std::nullopt;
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

std::string locate_differences(const Matrix& actual, const Matrix& expected) {
  const Shape shape = actual.shape().in_numbers();
  const size_t size = shape.element_bytes();
  std::vector<bool> rows(shape.rows), places(shape.row_length());
  for (uint64_t i = 0; i < shape.elements(); ++i) {
    if (!std::ranges::equal(actual.bytes().subspan(i * size, size), expected.bytes().subspan(i * size, size)))
      rows[shape.row_of(i)] = places[shape.place_of(i)] = true;
  }
  return "The differences lie in " + span_of(rows, "row") +
         (places.size() > 1 ? "; in " + span_of(places, "element") + " of a row" : "");
}

}  // namespace zkgpu::cli
