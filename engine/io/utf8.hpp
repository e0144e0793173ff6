#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <string_view>

namespace zkgpu::io {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

constexpr bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

struct Character {
  char32_t code = 0;
  size_t length = 0;  // in bytes; 0 where they are not UTF-8
};

// The first character of a text that is not empty.
constexpr Character decode_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length == 0) return {lead, 1};
  if (length == 1 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) return {};
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return {};
  return {code, length};
}

}  // namespace zkgpu::io
