#include "engine/io/matrices/skipped_lines.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

namespace {

constexpr std::string_view cell_separators = ",;\t";
constexpr std::string_view word_separators = ",;\t \"'[](){}>";

// Returns the pieces that are not empty, without the quotes and spaces around them.
std::vector<std::string_view> split(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    end = std::min(line.find_first_of(separators, start), line.size());
    const std::string_view piece = trim(line.substr(start, end - start), " \"'");
    if (!piece.empty()) pieces.push_back(piece);
  }
  return pieces;
}

bool is_hexadecimal(std::string_view word) { return consists_of(word, "0123456789abcdefABCDEF"); }

bool is_number(std::string_view word) {
  Uint384 value;
  return CoordinateScanner(FieldId::bn254).scan_literal(word, value) == word.size() ||
         consists_of(word, "0123456789");
}

// A title such as NTT(1024) has fewer digits.
bool wraps_a_long_number(std::string_view line) {
  const std::vector<std::string_view> pieces = split(line, "()");
  return line.find('(') != line.npos && std::ranges::any_of(pieces, [](std::string_view piece) {
           return piece.size() >= 8 && is_number(piece);
         });
}

bool sets_off_a_number(std::string_view line) {
  return std::ranges::any_of(split(line, cell_separators), is_number);
}

bool are_numbers(std::string_view text, size_t least) {
  const std::vector<std::string_view> words = split(text, word_separators);
  return words.size() >= least && std::ranges::all_of(words, is_number);
}

}  // namespace

// Past ASCII, all counts as a letter but the signs, spaces and digits that could belong to a number.
bool opens_with_word(std::string_view text) {
  if (is_quote(text[0])) text.remove_prefix(std::min(text.find_first_not_of(' ', 1), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;\"'#"));
  if (word.empty() || is_missing_value(word)) return false;
  const auto [code, length] = first_character(word);
  if (length == 0) return static_cast<unsigned char>(word[0]) >= 0xc0;  // an accent in a legacy encoding
  if (code < 0xc0) return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || code == '_';
  const bool arabic_digit = (code >= 0x660 && code <= 0x669) || (code >= 0x6f0 && code <= 0x6f9);
  return !arabic_digit && !(code >= 0x2000 && code <= 0x303f) && !(code >= 0xfe00 && code <= 0xffff);
}

bool title_may_hold_data(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  const std::vector<std::string_view> words = split(line, word_separators);
  const bool is_bare_hexadecimal = std::ranges::all_of(words, is_hexadecimal) &&
                                   std::ranges::any_of(words, [](auto word) { return word.size() >= 8; });
  // A label's mark may not be the one in a time of day.
  const size_t mark = line.find_last_of(":=");
  const size_t before_hour = line.find_last_not_of("0123456789:", mark);
  const bool is_time = mark != line.npos && line[mark] == ':' && is_digit(line[mark - 1]) &&
                       mark + 2 < line.size() && is_digit(line[mark + 1]) && is_digit(line[mark + 2]) &&
                       (line[before_hour] == ' ' || line[before_hour] == 'T');
  const bool is_labelled = mark != line.npos && !is_time && are_numbers(line.substr(mark + 1), 1);
  const bool has_damaged_start = are_numbers(line.substr(std::min(line.find(' '), line.size())), 2);
  return sets_off_a_number(line) || wraps_a_long_number(line) || is_bare_hexadecimal || is_labelled ||
         has_damaged_start;
}

bool comment_may_hold_data(std::string_view text, bool opens_cell) {
  const std::string_view cell = trim(text.substr(0, text.find_first_of(cell_separators)));
  const std::string_view word = cell.substr(0, cell.find(' '));
  if (!opens_cell) return is_missing_value(word);
  if (consists_of(word, "#")) return word.size() > 2 && consists_of(cell, "# -0123456789");
  const bool is_shouted = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; }) &&
                          word.size() > 2 && word.find_first_of("!?/", 2) != word.npos;
  return is_shouted || is_missing_value(word) || (cell == word && sets_off_a_number(text));
}

bool header_names_every_cell(std::string_view line, uint64_t tabs) {
  return static_cast<uint64_t>(std::ranges::count(line, '\t')) == tabs &&
         split(line, "\t").size() == tabs + 1;
}

bool header_skips_an_index(std::string_view line, uint64_t cells_in_a_row) {
  if (line.starts_with("Unnamed: 0")) return true;
  const bool is_indented = line.starts_with(' ') || line.starts_with('\t');
  // Where names hold spaces, two or more spaces part them.
  size_t padded = 0;
  for (size_t i = 2; i < line.size(); ++i)
    padded += line.substr(i - 2, 2) == "  " && line[i] != ' ' ? 1U : 0U;
  const std::array names{split(line, word_separators).size(), split(line, cell_separators).size(), padded};
  return is_indented && cells_in_a_row > 1 && std::ranges::count(names, cells_in_a_row - 1) > 0;
}

}  // namespace zkgpu::io
