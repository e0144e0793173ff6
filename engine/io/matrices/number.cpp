#include "engine/io/matrices/number.hpp"

#include <charconv>

#include "engine/base/bits.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/digit_groups.hpp"

namespace zkgpu::io {

uint64_t parse_count(std::string_view text) {
  std::string_view digits = trim(text);
  const bool power = digits.starts_with("2^");
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  if (power || hexadecimal) digits.remove_prefix(2);
  uint64_t count = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), count, hexadecimal ? 16 : 10);
  if (error == std::errc::invalid_argument || stop != digits.data() + digits.size()) {
    throw bad_input("{} is not a count; write it like 1048576 or 2^20", quote(text));
  }
  if (error != std::errc{} || (power && count >= 64)) {
    throw bad_input("{} is too large; a count is below 2^64", quote(text));
  }
  return power ? pow2(static_cast<unsigned>(count)) : count;
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::string_view rest = trim(text);
  if (rest.starts_with('[') && rest.ends_with(']')) rest = trim(rest.substr(1, rest.size() - 2));
  if (rest.ends_with(',')) rest.remove_suffix(1);
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t comma = rest.find(',');
    pieces.push_back(trim(rest.substr(0, comma)));
    if (pieces.back().empty()) {
      throw bad_input("{} has nothing for value {}; write them like 1,2,3", quote(text), pieces.size());
    }
    if (comma == std::string_view::npos) return pieces;
    if (is_between_digits(rest, comma) && has_leading_zero(rest.substr(comma + 1)))
      throw bad_input(
          "{} has a comma that may be part of a number; write numbers without one, and without leading zeros",
          quote(text));
    rest.remove_prefix(comma + 1);
  }
}

}  // namespace zkgpu::io
