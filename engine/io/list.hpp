// Elements as JSON or text holds them, before any option shapes them.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "engine/io/form.hpp"
#include "engine/io/growing_bytes.hpp"
#include "engine/io/source.hpp"

namespace zkgpu::io {

struct List {
  explicit List(FieldId field) : element_bytes(field_of(field).element_bytes) {}

  // Copies all four words, since a copy of fixed size is faster.
  void append(const Element& value) {
    std::memcpy(words.room(sizeof value).data(), &value, sizeof value);
    words.advance(element_bytes);
  }
  [[nodiscard]] uint64_t size() const { return words.size() / element_bytes; }

  size_t element_bytes;
  GrowingBytes words;
  std::vector<uint64_t> inner_lengths;  // of the arrays within the outermost, or of the lines; none if flat
  std::vector<std::string> notices;
};

List read_json_list(const Source& source, FieldId field, Excess excess);
List read_text_list(const Source& source, FieldId field, Excess excess);

}  // namespace zkgpu::io
