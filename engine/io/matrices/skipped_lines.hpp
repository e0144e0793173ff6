// Titles, headers and comments are skipped. A line that may hold data is refused instead.
#pragma once

#include <cstdint>
#include <string_view>

namespace zkgpu::io {

// Whether the text opens with a letter, perhaps in quotes, and with no word for a missing value.
bool opens_with_word(std::string_view text);

// Whether a line that opens with a word may be a row of `row_length` values after all.
bool title_may_hold_data(std::string_view line, uint64_t row_length);

// Whether the header names one column fewer than a row has, as pandas and R do over a column of row numbers.
bool header_skips_an_index(std::string_view line, uint64_t row_length);

// Whether text that opens with # may be a spreadsheet's error value, such as #N/A or ####.
bool comment_may_hold_data(std::string_view text, bool opens_cell);

}  // namespace zkgpu::io
