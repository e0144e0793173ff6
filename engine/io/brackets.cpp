#include "engine/io/brackets.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/element_scanner.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::io {
namespace {

constexpr std::string_view white_space = " \t\r\n";

constexpr bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

bool ends_in_bracket(std::string_view text) {
  text = trim(text, white_space);
  const std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
  const std::string_view code = trim(line.substr(0, line.find('#')), " \t,;");
  return !code.empty() && is_closing(code.back());
}

}  // namespace

size_t blanks_length(std::string_view text) {
  for (size_t at = 0;; at = text.find_first_of("\r\n", at)) {
    at = std::min(text.find_first_not_of(white_space, at), text.size());
    if (text.substr(at, 2) != "//" && text.substr(at, 2) != "# ") return at;
  }
}

size_t name_length(std::string_view text) {
  text = text.substr(0, limits::number_length);
  if (text.empty() || (!is_letter(text[0]) && text[0] != '&')) return 0;
  size_t length = 1;
  for (size_t open_angles = 0; length < text.size(); ++length) {
    const char c = text[length];
    if (c == '<') {
      ++open_angles;
    } else if (open_angles > 0) {
      if (c == '>') --open_angles;
    } else if (!is_letter(c) && !is_digit(c) && c != ':' && c != '.' && c != '!') {
      break;
    }
  }
  return length;
}

size_t label_length(std::string_view text) {
  const auto word = static_cast<size_t>(
      std::ranges::find_if(text, [](char c) { return !is_letter(c) && !is_digit(c); }) - text.begin());
  const size_t mark = text.find_first_not_of(' ', word);
  if (word == 0 || is_digit(text[0]) || mark == text.npos || text.substr(mark, 2) == "::") return 0;
  return text[mark] == ':' || text[mark] == '=' ? mark + 1 + blanks_length(text.substr(mark + 1)) : 0;
}

bool opens_object(std::string_view text) {
  if (!text.starts_with('{')) return false;
  text.remove_prefix(1 + blanks_length(text.substr(1)));
  if (text.empty() || text[0] == '}' || label_length(text) > 0) return true;
  if (!is_quote(text[0])) return false;
  const size_t after_key =
      text.find_first_not_of(white_space, std::min(text.find(text[0], 1), text.size()) + 1);
  return after_key == text.npos || text[after_key] == ':' || (text.size() > 1 && is_letter(text[1]));
}

bool is_bracketed(std::string_view text) {
  text.remove_prefix(blanks_length(text));
  const size_t name = name_length(text);
  const std::string_view rest = text.substr(name);
  if (name == 0 || text[name - 1] == '!') return !rest.empty() && closing_of(rest[0]) != 0;
  const bool opens = rest.starts_with(" {") || (!rest.empty() && closing_of(rest[0]) != 0);
  return opens && (rest.starts_with("([") || ends_in_bracket(text));
}

}  // namespace zkgpu::io
