#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/data/matrix.hpp"
#include "engine/io/files/output.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/math/form.hpp"

namespace zkgpu::io {

struct WriteOptions {
  Format format = Format::bin;
  Form form = Form::canonical;
  std::optional<Nesting> nesting{};  // a JSON or npy input's; otherwise the shape decides
  Endian endian = Endian::little;    // of bin and hex
};

// Returns a piece of a matrix in that form and byte order: the piece itself, or a copy in `room`.
std::span<const std::byte> as_stored(const ElementType& type, Form form, Endian endian,
                                     std::span<const std::byte> piece, std::vector<std::byte>& room);

// Writes a matrix as its bytes arrive. The caller commits the output after the last piece.
class MatrixWriter {
 public:
  MatrixWriter(Output& output, const Shape& shape, const WriteOptions& options);

  // Takes the next piece, a whole number of elements.
  void write(std::span<const std::byte> piece);

 private:
  void write_hex(std::span<const std::byte> batch);
  void write_list(std::span<const std::byte> batch);

  Output& output_;
  ElementType type_;
  Shape shape_;  // in numbers
  WriteOptions options_;
  uint64_t elements_written_ = 0;
  std::vector<std::byte> stored_;
  std::vector<char> text_;
};

}  // namespace zkgpu::io
