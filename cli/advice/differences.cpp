#include "cli/advice/differences.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>

#include "engine/math/split_mix.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::cli {
namespace {

using Bytes = std::span<const std::byte>;

// What is known of a set of indices, which are added in rising order.
struct Indices {
  uint64_t count = 0, first = 0, last = 0;
  uint64_t stride = 0;                // the greatest that divides every gap
  uint64_t common_bits = UINT64_MAX;  // that all of them have set

  void add(uint64_t index) {
    if (count++ == 0) first = index;
    stride = std::gcd(stride, index - first);
    common_bits &= last = index;
  }
};

Indices marked(const std::vector<bool>& marks) {
  Indices indices;
  for (uint64_t i = 0; i < marks.size(); ++i) {
    if (marks[i]) indices.add(i);
  }
  return indices;
}

std::string among_rows(const Indices& rows, uint64_t all) {
  if (rows.count == all) return all == 1 ? "" : " in every row";
  if (rows.count == 1) return fmt::format(" in row {}", rows.first);
  const std::string range = fmt::format("from row {} to row {}", rows.first, rows.last);
  if (rows.count == rows.last - rows.first + 1) return " in one run, " + range;
  if (rows.stride > 1 && rows.count > 2)
    return fmt::format(" at a stride of {} rows, {}", rows.stride, range);
  // A wrong layer of butterflies leaves this pattern.
  if (rows.common_bits != 0 && rows.count > 2 && std::has_single_bit(all) &&
      rows.count << std::popcount(rows.common_bits) == all)
    return fmt::format(" in just the rows whose index has the bits {:#x} set", rows.common_bits);
  return fmt::format(" in {} of the {} rows, {}", rows.count, all, range);
}

std::string among_columns(const Indices& places, const Shape& shape) {
  if (places.last - places.first + 1 == shape.row_length()) return "";
  const uint64_t first = places.first / shape.degree, last = places.last / shape.degree;
  if (shape.degree > 1 && places.stride % shape.degree == 0 && (first < last || shape.columns == 1))
    return fmt::format(" in coefficient {} of an entry", places.first % shape.degree);
  if (first == last) return shape.columns == 1 ? "" : fmt::format(" in one column, column {}", first);
  return fmt::format(" within columns {} to {}", first, last);
}

// Sums of these agree for the same elements in any order.
uint64_t fingerprint(Bytes element) {
  uint64_t hash = 0;
  for (size_t at = 0; at < element.size(); at += sizeof(uint32_t))
    hash = split_mix(hash, load<uint32_t>(&element[at]));
  return hash;
}

bool is_zero(Bytes bytes) {
  return std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{}; });
}

}  // namespace

std::string locate_differences(const Matrix& actual, const Matrix& expected) {
  const Shape& shape = actual.shape();
  const size_t size = shape.element_bytes();
  std::vector<bool> rows(shape.rows), places(shape.row_length());
  uint64_t count = 0, first = 0, imbalance = 0;
  for (uint64_t i = 0; i < shape.elements(); ++i) {
    const Bytes ours = actual.bytes().subspan(i * size, size),
                theirs = expected.bytes().subspan(i * size, size);
    if (std::memcmp(ours.data(), theirs.data(), size) == 0) continue;
    if (count++ == 0) first = i;
    rows[shape.row_of(i)] = places[shape.place_of(i)] = true;
    imbalance += fingerprint(ours) - fingerprint(theirs);
  }
  if (count < 2) return "";

  if (const bool ends_early = is_zero(expected.bytes().subspan(first * size));
      ends_early || is_zero(actual.bytes().subspan(first * size))) {
    const std::string_view side = ends_early ? "expected data" : "result";
    if (first == 0) return fmt::format("The {} is all zeros", side);
    return fmt::format("The {} has a zero tail: it is zero from row {}{} on, and agrees before that", side,
                       shape.row_of(first),
                       shape.row_length() > 1 ? fmt::format(", element {}", shape.place_of(first)) : "");
  }
  const std::string columns = among_columns(marked(places), shape),
                    in_rows = among_rows(marked(rows), shape.rows);
  const std::string_view reordered = imbalance == 0 ? "The same elements stand in another order" : "";
  if (columns.empty() && in_rows.empty()) return std::string(reordered);
  return fmt::format("{}{}The differences lie{}{}{}", reordered, reordered.empty() ? "" : ". ", columns,
                     columns.empty() || in_rows.empty() ? "" : ",", in_rows);
}

}  // namespace zkgpu::cli
