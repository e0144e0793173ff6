// Elements as JSON or text holds them, before any option shapes them.
#pragma once

#include <string>
#include <vector>

#include "engine/io/files/growing_bytes.hpp"
#include "engine/io/files/source.hpp"
#include "engine/io/matrices/element_scanner.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::io {

struct List {
  explicit List(size_t value_bytes) : element_bytes(value_bytes) {}

  // Copies of a fixed size are faster, so spare bytes may go along.
  void append(const auto& value) {
    std::byte* const end = words.room(sizeof value).data();
    if (element_bytes == sizeof value) {
      store(end, value);
    } else {
      store(end, value.words[0]);
    }
    words.advance(element_bytes);
  }
  [[nodiscard]] uint64_t size() const { return words.size() / element_bytes; }

  size_t element_bytes;
  GrowingBytes words;
  std::vector<uint64_t> inner_lengths;  // of the arrays within the outermost, or of the lines; none if flat
  std::vector<std::string> notices;
};

template <class Value>
List read_bracketed_list(const Source& source, const Scanner<Value>& scanner);
template <class Value>
List read_text_list(const Source& source, const Scanner<Value>& scanner);

// The format is json or text.
template <class Value>
List read_list(const Source& source, Format format, const Scanner<Value>& scanner) {
  return format == Format::json ? read_bracketed_list(source, scanner) : read_text_list(source, scanner);
}

}  // namespace zkgpu::io
