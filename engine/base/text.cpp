#include "engine/base/text.hpp"

#include <fmt/format.h>

#include <utf8.h>

#include <algorithm>

namespace zkgpu {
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
    const auto [code, length] = first_character(text);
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
  for (int step = 0; step < 3 && offset > 0 && offset < text.size() && continues_character(text[offset]);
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

bool may_be_secret(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const std::string_view extension = text.substr(std::min(text.rfind('.'), text.size()));
  const bool has_extension =
      consists_of(lower_case(extension), ".abcdefghijklmnopqrstuvwxyz") && extension.size() > 1;
  const bool is_word = !text.empty() && !is_digit(text[0]) && text.find_first_of(" \t\n,;[(") == text.npos &&
                       std::ranges::search_n(text, 5, true, {}, is_digit).empty();
  return !has_extension && !is_word;
}

std::string quote_name(std::string_view text) {
  return may_be_secret(text) ? "a text that is not shown, since it may be a secret," : quote(text);
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text, std::string_view margin) {
  text.remove_prefix(std::min(text.find_first_not_of(margin), text.size()));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_among(std::string_view word, std::string_view words) {
  for (size_t start = 0, end = 0; start < words.size(); start = end + 1) {
    end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
  }
  return false;
}

std::string alternatives(std::span<const std::string_view> names) {
  std::string list;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 < names.size() ? ", " : " or ";
    list += names[i];
  }
  return list;
}

Character first_character(std::string_view text) {
  text = text.substr(0, 4);
  const auto* next = text.begin();
  if (utf8::find_invalid(next, text.end()) == next) return {};
  const char32_t code = utf8::unchecked::next(next);
  return {code, static_cast<size_t>(next - text.begin())};
}

}  // namespace zkgpu
