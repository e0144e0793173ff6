#include "engine/io/matrices/digit_groups.hpp"

namespace zkgpu::io {

bool DigitGroups::may_group(size_t separator) const {
  constexpr std::string_view digits = "0123456789";
  const size_t start = text_.find_last_not_of(digits, separator - 1) + 1;
  const size_t end = std::min(text_.find_first_not_of(digits, separator + 1), text_.size());
  return separator - start <= 3 && end - (separator + 1) == 3;
}

void DigitGroups::examine(size_t comma) {
  if (has_leading_zero(text_.substr(comma + 1))) throw source_.error(comma, "{}", comma_in_number);
  may_all_group_ = may_all_group_ && may_group(comma);
  first_comma_ = first_comma_.value_or(comma);
}

void DigitGroups::note_space(size_t space) const {
  if (text_[space + 1] == '0' && may_group(space))
    throw source_.error(
        space, "this space may be part of a number; write numbers without one, and without leading zeros");
}

void DigitGroups::finish(bool has_bare_commas) const {
  if (!first_comma_ || !may_all_group_) return;
  bool is_doubtful = !has_bare_commas;
  for (size_t comma = text_.find(',', 1); !is_doubtful && comma != text_.npos;
       comma = text_.find(',', comma + 1)) {
    const size_t next = text_.find_first_not_of(" \t\r\n", comma + 1);
    is_doubtful =
        next != text_.npos && next > comma + 1 && is_digit(text_[comma - 1]) && is_digit(text_[next]);
  }
  if (is_doubtful) throw source_.error(*first_comma_, "{}", comma_in_number);
}

}  // namespace zkgpu::io
