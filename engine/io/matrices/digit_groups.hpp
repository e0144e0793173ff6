// A comma between digits usually separates two elements, but may be part of a number, as in 1,048,576.
#pragma once

#include "engine/io/files/source.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

inline constexpr std::string_view comma_in_number =
    "this comma may be part of a number; write numbers without one, and a space after each comma between "
    "them";

// Whether the separator at this offset has a digit on either side.
constexpr bool is_between_digits(std::string_view text, size_t at) {
  return at > 0 && at + 1 < text.size() && is_digit(text[at - 1]) && is_digit(text[at + 1]);
}

// Watches the separators of one list.
class DigitGroups {
 public:
  explicit DigitGroups(const Source& source) : source_(source), text_(source.text()) {}

  // Takes each comma that is between digits. Throws where a leading zero follows it, as in 12,045.
  void note_comma(size_t comma) {
    if (may_all_group_ || text_[comma + 1] == '0') examine(comma);
  }
  // Takes a space that is between digits, and throws on the likes of 12 045.
  void note_space(size_t space) const;

  // Throws if every comma between digits could be a thousands separator, as in 1,234,567. Where the format
  // itself separates by bare commas, as CSV and JSON do, it throws only if other commas have a space after
  // them.
  void finish(bool has_bare_commas) const;

 private:
  void examine(size_t comma);
  [[nodiscard]] bool may_group(size_t separator) const;

  const Source& source_;
  std::string_view text_;
  bool may_all_group_ = true;
  std::optional<size_t> first_comma_;
};

}  // namespace zkgpu::io
