#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/io/form.hpp"
#include "engine/io/format.hpp"
#include "engine/io/output.hpp"
#include "engine/ops/matrix.hpp"

namespace zkgpu::io {

struct WriteOptions {
  Format format = Format::bin;
  Form form = Form::canonical;       // --out-montgomery
  std::optional<Nesting> nesting{};  // a JSON input's; otherwise the shape decides
};

// Writes a matrix as its canonical bytes arrive. The caller commits the output after the last piece.
class MatrixWriter {
 public:
  MatrixWriter(Output& output, const Shape& shape, const WriteOptions& options);

  // The next piece, a whole number of elements.
  void write(std::span<const std::byte> piece);

 private:
  void write_list(std::span<const std::byte> batch);

  Output& output_;
  Shape shape_;
  WriteOptions options_;
  uint64_t elements_written_ = 0;
  std::vector<std::byte> scaled_;
  std::vector<char> text_;
};

void write_matrix(Output& output, const Matrix& matrix, const WriteOptions& options);

}  // namespace zkgpu::io
