#include "engine/io/matrices/skipped_lines.hpp"

#include <algorithm>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {
namespace {

std::vector<std::string_view> split(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    end = std::min(line.find_first_of(separators, start), line.size());
    if (end > start) pieces.push_back(line.substr(start, end - start));
  }
  return pieces;
}

// A word without its label, as in x0:5, is a number. A time or a date is none.
bool is_number(std::string_view word) {
  if (!is_digit(word[0])) word.remove_prefix(word.find(':') + 1);
  Uint384 value;
  return !word.empty() && CoordinateScanner(FieldId::bn254).scan_literal(word, value) == word.size();
}

// Whether the number has a word of letters right beside it, as in "run 4" and "8 rows".
bool is_in_prose(std::string_view line, std::string_view number) {
  const std::string_view before(line.begin(), number.begin()), after(number.end(), line.end());
  return is_digit(number[0]) && ((before.size() > 1 && before.back() == ' ' && is_letter(before.end()[-2])) ||
                                 (after.size() > 1 && after[0] == ' ' && is_letter(after[1])));
}

// Headers such as a,b and c0,c1 are hex digits too, so it takes more than a letter and an index.
bool is_hex_row(std::span<const std::string_view> words) {
  const auto is_hex = [](std::string_view word) { return consists_of(word, "0123456789abcdefABCDEF"); };
  const auto is_name = [&](std::string_view word) {
    return word.size() == 1 ||
           (words.size() > 1 && word.size() <= 3 && consists_of(word.substr(1), "0123456789"));
  };
  return std::ranges::all_of(words, is_hex) && !std::ranges::all_of(words, is_name);
}

}  // namespace

// Past ASCII, all counts as a letter but the blocks of signs, spaces and wide digits.
bool opens_with_word(std::string_view text) {
  if (is_quote(text[0])) text.remove_prefix(std::min(text.find_first_not_of(' ', 1), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;\"'#"));
  if (word.empty() || is_missing_value(word)) return false;
  const auto [code, length] = first_character(word);
  if (length == 0) return static_cast<unsigned char>(word[0]) >= 0xc0;  // an accent in a legacy encoding
  return code < 0xc0 ? is_letter(word[0])
                     : (code < 0x660 || code > 0x6ff) && (code < 0x2000 || code > 0x303f) && code < 0xfe00;
}

bool title_may_hold_data(std::string_view line, uint64_t row_length) {
  line = line.substr(0, line.find('#'));
  const std::vector<std::string_view> words = split(line, ",;\t \"'[](){}=>");
  const auto is_value = [&](std::string_view word) {
    return is_number(word) && (words.size() == row_length || !is_in_prose(line, word));
  };
  // A year has four digits, and a longer run is a value with a damaged or a labelled start.
  const bool has_long_run = !std::ranges::search_n(line, 5, true, {}, is_digit).empty();
  // A slip of l for 1 or of O for 0, and a program's constant, open with a letter too.
  const bool is_misspelt = consists_of(trim(line), "lIO0123456789") && trim(line).size() > 1;
  const bool is_constant = line.find("::") != line.npos || line.starts_with("p-");
  return has_long_run || is_misspelt || is_constant || std::ranges::any_of(words, is_value) ||
         is_hex_row(words);
}

bool header_skips_an_index(std::string_view line, uint64_t row_length) {
  const bool is_indented = line.starts_with(' ') || line.starts_with('\t');
  if (is_indented)
    return split(line, ",;\t ").size() != row_length && split(line, ",;\t").size() != row_length;
  const size_t names = split(line, line.find("\" \"") != line.npos ? " " : ",;\t").size();
  return names > 1 && names + 1 == row_length;
}

bool comment_may_hold_data(std::string_view text, bool opens_cell) {
  const std::string_view word = text.substr(1, text.find_first_of(",;\t ") - 1);
  if (consists_of(word, "#")) return opens_cell && word.size() > 1 && consists_of(text, "#,;\t -0123456789");
  const bool is_shouted = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; }) &&
                          std::ranges::any_of(word, [](char c) { return is_letter(c) || (c & 0x80) != 0; });
  return is_shouted && (opens_cell || word.find_first_of("!?/") != word.npos);
}

}  // namespace zkgpu::io
