#include "engine/io/number.hpp"

#include <algorithm>
#include <charconv>

#include "engine/io/element_scanner.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

Element parse_element(std::string_view text, FieldId field, std::string_view place, Excess excess) {
  text = trim(text);
  const ElementScanner scanner(field, excess);
  Element value;
  if (text.empty() || scanner.scan(text, value) != text.size()) {
    throw bad_input("{}: {}", place, scanner.complaint(text));
  }
  return value;
}

uint64_t parse_count(std::string_view text, std::string_view place) {
  std::string_view digits = trim(text);
  const bool power = digits.starts_with("2^");
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  if (power || hexadecimal) digits.remove_prefix(2);
  uint64_t count = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), count, hexadecimal ? 16 : 10);
  if (error == std::errc::invalid_argument || stop != digits.data() + digits.size()) {
    throw bad_input("{}: {} is not a count; write it like 1048576 or 2^20", place, quote(text));
  }
  if (error != std::errc{} || (power && count >= 64)) {
    throw bad_input("{}: {} is too large; a count is below 2^64", place, quote(text));
  }
  return power ? pow2(static_cast<unsigned>(count)) : count;
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view place) {
  std::string_view rest = trim(text);
  if (rest.starts_with('[') && rest.ends_with(']')) rest = trim(rest.substr(1, rest.size() - 2));
  if (rest.ends_with(',')) rest.remove_suffix(1);
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t comma = rest.find(',');
    pieces.push_back(trim(rest.substr(0, comma)));
    if (pieces.back().empty()) {
      throw bad_input("{}: value {} of {} is empty; write them like 1,2,3", place, pieces.size(),
                      quote(text));
    }
    if (comma == std::string_view::npos) return pieces;
    rest.remove_prefix(comma + 1);
  }
}

}  // namespace zkgpu::io
