#include "engine/io/escape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/utf8.hpp"

namespace zkgpu::io {
namespace {

// Characters that steer a terminal, reorder the line, or pass for a space or for nothing.
bool is_invisible(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0xa0) || code == 0xad || code == 0x61c ||
         (code >= 0x2000 && code <= 0x200f) || (code >= 0x2028 && code <= 0x202f) ||
         (code >= 0x205f && code <= 0x206f) || code == 0x3000 || code == 0xfeff;
}

std::string escape_all(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const auto [code, length] = decode_utf8(text);
    if (length == 0) {
      escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    } else if (const size_t named = std::u32string_view{U"\n\r\t"}.find(code); named != std::string::npos) {
      escaped += {'\\', "nrt"[named]};
    } else if (is_invisible(code)) {
      escaped += fmt::format("\\u{:04x}", uint32_t{code});
    } else {
      escaped += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return escaped;
}

size_t character_start(std::string_view text, size_t offset) {
  for (int step = 0; step < 3 && offset > 0 && offset < text.size() && is_continuation(text[offset]);
       ++step) {
    --offset;
  }
  return offset;
}

}  // namespace

std::string escape(std::string_view text, size_t longest) {
  if (text.size() <= longest) return escape_all(text);
  return escape_all(text.substr(0, character_start(text, longest / 2))) + "..." +
         escape_all(text.substr(character_start(text, text.size() - longest / 4)));
}

std::string quote(std::string_view text) {
  constexpr size_t longest = 84;  // so that a 256-bit element is shown whole
  return fmt::format("'{}'", escape(text, longest));
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace zkgpu::io
