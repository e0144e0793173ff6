#include "engine/io/matrices/brackets.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {
namespace {

constexpr std::string_view white_space = " \t\r\n";

constexpr bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

// Returns new for F::<T>::new, and Fp for ark_ff::Fp<a::B>.
std::string_view last_part(std::string_view name) {
  if (name.ends_with('>')) name = trim(name.substr(0, name.find('<')), ":");
  return name.substr(name.find_last_of(":.") + 1);
}

bool ends_in_bracket(std::string_view text) {
  text = trim(text, white_space);
  const std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
  const std::string_view code = trim(line.substr(0, line.find('#')), " \t,;~");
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

size_t list_type_length(std::string_view text) {
  size_t slices = 0;
  while (text.substr(slices, 2) == "[]") slices += 2;
  const size_t end = slices + name_length(text.substr(slices));
  if (end == slices) return 0;
  const std::string_view rest = text.substr(end, 32);
  if (slices > 0) return rest.starts_with('{') ? end : 0;
  if (rest.starts_with('[')) return text[end - 1] == '!' || text[end - 1] == '&' ? end : 0;
  const size_t count_end = rest.find(") [");
  const bool has_count = rest.starts_with('(') && count_end != rest.npos &&
                         consists_of(rest.substr(1, count_end - 1), "0123456789");
  return has_count ? end + count_end + 2 : 0;
}

size_t remark_length(std::string_view text) {
  if (!text.starts_with("_phantom") && !text.starts_with("PhantomData") && !text.starts_with("dtype"))
    return 0;
  size_t length = 0;
  for (size_t depth = 0; length < text.size(); ++length) {
    const char c = text[length];
    if (depth == 0 && (c == ',' || is_closing(c))) break;
    // An angle in an arrow or in NumPy's '<u4' is no bracket.
    const bool is_angle = length > 0 && text[length - 1] != '-' && !is_quote(text[length - 1]);
    if (closing_of(c) != 0 || (c == '<' && is_angle)) ++depth;
    if (depth > 0 && (is_closing(c) || (c == '>' && is_angle))) --depth;
  }
  return length;
}

bool is_constructor(std::string_view name) {
  constexpr auto openings = std::to_array<std::string_view>(
      {"new", "from", "int", "uint", "u32", "u64", "mpz", "felt", "fr", "fp"});
  const std::string_view own = last_part(name);
  return is_container(name) || own.ends_with('!') || (!own.empty() && own[0] >= 'A' && own[0] <= 'Z') ||
         std::ranges::any_of(openings, [&](std::string_view opening) { return own.starts_with(opening); });
}

bool is_container(std::string_view name) {
  const std::string_view own = last_part(name);
  return own == "array" || own == "tensor" || own == "vector";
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
