#pragma once

#include <optional>
#include <string_view>

#include "engine/io/source.hpp"

namespace zkgpu::io {

// csv is text that is written with commas. Reading never tells the two apart, and reports text.
enum class Format { bin, json, text, csv };

// How JSON brackets a matrix. In the columns layout, read "columns" for "rows".
enum class Nesting {
  flat,             // [a, b, ...]
  entries,          // [[a0, a1], [b0, b1], ...]
  rows,             // [[a0, a1, b0, b1], ...]
  rows_of_entries,  // [[[a0, a1], [b0, b1]], ...]
};

// What .bin, .json, .txt and .csv stand for, in any letter case.
std::optional<Format> format_of_extension(std::string_view path);

// Whether the name ends in .txt or .csv.
bool is_named_as_text(const Source& source);

// Whether the source opens with ASCII text, but for a few bytes. Random elements never do.
bool resembles_text(const Source& source);

// Whether the first character past white space is one of these.
bool opens_with(const Source& source, std::string_view characters);

// Throws where the source is text in UTF-16.
void refuse_utf16(const Source& source);

// `stated` if there is one, else by extension, else by content. Throws on UTF-16, and on text named .bin.
Format detect_format(const Source& source, std::optional<Format> stated = {});

}  // namespace zkgpu::io
