// The formats bin and hex, which hold bare words: their byte order, and the count that may open them.
#pragma once

#include "engine/data/matrix.hpp"
#include "engine/io/matrices/format.hpp"

namespace zkgpu::io {

// Reverses each word's bytes, in parallel. The two may overlap exactly.
void swap_byte_order(size_t word_bytes, std::span<const std::byte> from, std::span<std::byte> to);

class RawBytes {
 public:
  // The format is bin or hex. Digits become bytes here.
  RawBytes(const Source& source, Format format, const ByteOptions& options, size_t word_bytes);

  // Returns the number of bytes after any count.
  [[nodiscard]] uint64_t size() const { return source_.bytes().size() - options_.prefix_bytes; }

  // Throws unless a count that opens the file is `items`, or the number of groups of `degree` that they make.
  void check_count(uint64_t items, uint64_t degree = 1) const;
  // Returns the option by which a file that was taken to have no count would have a right one, if any does.
  [[nodiscard]] std::optional<Setting> likely_prefix(size_t item_bytes) const;

  // The shape has size() bytes. They are the file's own unless their order has to change.
  [[nodiscard]] Matrix words(const Shape& shape) const;

 private:
  [[nodiscard]] uint64_t count(size_t prefix_bytes, Endian endian) const;

  Source source_;
  ByteOptions options_;
};

// Throws where a count is said to open a file of another format, since it would pass for an element.
void check_takes_prefix(const Source& source, Format format, const ByteOptions& options);

}  // namespace zkgpu::io
