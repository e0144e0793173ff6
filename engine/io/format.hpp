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

// Returns what .bin, .json, .txt and .csv stand for, in any letter case.
std::optional<Format> format_of_extension(std::string_view path);

// Whether the name ends in .txt, .csv or .tsv.
bool is_named_as_text(const Source& source);

// Goes by `stated`, else by extension, else by content. Throws on what only resembles one of the formats:
// UTF-16, compressed files, NumPy's, and text named .bin.
Format detect_format(const Source& source, std::optional<Format> stated = {});

// Whether the source holds a JSON object, and so no list.
bool is_document(const Source& source);

}  // namespace zkgpu::io
