// Titles, headers and comments are skipped, but never a line that may hold data.
#pragma once

#include <cstdint>
#include <string_view>

namespace zkgpu::io {

// Whether the text opens with a letter, perhaps in quotes, and with no word for a missing value.
bool opens_with_word(std::string_view text);

// Whether a line that opens with a word may be values after all: labelled, wrapped, damaged or in bare hex.
bool title_may_hold_data(std::string_view line);

// Whether text that opens with # is a spreadsheet's error value. At a cell's start, any language's counts.
bool comment_may_hold_data(std::string_view text, bool opens_cell);

// Whether the header has so many tabs, with a name on either side of each.
bool header_names_every_cell(std::string_view line, uint64_t tabs);

// Whether the header leaves a first column of row numbers without a name, as pandas does.
bool header_skips_an_index(std::string_view line, uint64_t cells_in_a_row);

}  // namespace zkgpu::io
