// The formats bin and hex, which hold bare words: their byte order, and the count that may open them.
#pragma once

#include "engine/io/matrices/matrix_reader.hpp"

namespace zkgpu::io {

// Reverses each word's bytes, in parallel. The two may overlap exactly.
void swap_byte_order(size_t word_bytes, std::span<const std::byte> from, std::span<std::byte> to);

class RawBytes {
 public:
  // The format is bin or hex. Throws unless the bytes are whole elements, as many as any count says.
  RawBytes(const Source& source, Format format, const ReadOptions& options);

  [[nodiscard]] uint64_t elements() const { return elements_; }
  // The shape has as many elements. They are the file's own bytes unless their order has to change.
  [[nodiscard]] Matrix words(const Shape& shape) const;
  // Returns them as the file has them, whatever the byte order.
  [[nodiscard]] Matrix stored(const Shape& shape) const {
    return {shape, source_.share(options_.prefix_bytes)};
  }

 private:
  Source source_;
  ByteOptions options_;
  uint64_t elements_;
};

}  // namespace zkgpu::io
