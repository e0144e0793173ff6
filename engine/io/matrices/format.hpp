#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/io/files/source.hpp"

namespace zkgpu::io {

// csv and tsv are text that is written with commas or tabs. Reading never tells them from text. It reports
// any list in brackets as json.
enum class Format { bin, json, text, csv, tsv, npy, hex };

constexpr std::string_view name_of(Format format) {
  return std::array{"bin", "json", "text", "csv", "tsv", "npy", "hex"}[static_cast<size_t>(format)];
}

// These two formats hold bare words.
constexpr bool is_raw(Format format) { return format == Format::bin || format == Format::hex; }
constexpr bool is_binary(Format format) { return format == Format::bin || format == Format::npy; }
constexpr bool is_table(Format format) {
  return format == Format::text || format == Format::csv || format == Format::tsv;
}

enum class Endian { little, big };

constexpr std::string_view name_of(Endian endian) { return endian == Endian::big ? "big" : "little"; }
constexpr Endian opposite(Endian endian) { return endian == Endian::big ? Endian::little : Endian::big; }

// How bin and hex are read.
struct ByteOptions {
  Endian endian = Endian::little;
  size_t prefix_bytes = 0;            // of the count of elements that opens the file
  bool spares_other_formats = false;  // a count is then no error for a file that is neither bin nor hex
  friend bool operator==(const ByteOptions&, const ByteOptions&) = default;
};

// How JSON brackets a matrix, and so what an npy file's axes are. The layout may put columns for rows.
enum class Nesting {
  flat,             // [a, b, ...]
  entries,          // [[a0, a1], [b0, b1], ...]
  rows,             // [[a0, a1, b0, b1], ...]
  rows_of_entries,  // [[[a0, a1], [b0, b1]], ...]
};

// Returns what .bin, .json, .txt, .csv, .tsv and .npy stand for, in any letter case.
std::optional<Format> format_of_extension(std::string_view path);

// Throws where the file opens as a compressed file or a pickle does, either of which could pass for elements.
void refuse_if_packed(const Source& source);

// Goes by `stated`, else by NumPy's magic, else by extension, else by content. Throws on what only resembles
// one of the formats: UTF-16, compressed files, and text named .bin.
Format detect_format(const Source& source, std::optional<Format> stated = {});

// Whether the source holds a JSON object, and so no list.
bool is_document(const Source& source);

}  // namespace zkgpu::io
