#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/io/format.hpp"
#include "engine/io/output.hpp"
#include "engine/math/form.hpp"
#include "engine/ops/matrix.hpp"

namespace zkgpu::io {

struct WriteOptions {
  Format format = Format::bin;
  Form form = Form::canonical;
  std::optional<Nesting> nesting{};  // a JSON input's; otherwise the shape decides
};

// Whether a file in that form holds other bytes than memory does.
inline bool changes_form(const Shape& shape, Form form) {
  return shape.item != Item::lane &&
         form != (shape.item == Item::coordinate ? Form::montgomery : Form::canonical);
}
// Returns a piece of a matrix as such a file holds it: the piece itself, or a copy in `room`.
std::span<const std::byte> in_form(const Shape& shape, Form form, std::span<const std::byte> piece,
                                   std::vector<std::byte>& room);

// Writes a matrix as its bytes arrive. The caller commits the output after the last piece.
class MatrixWriter {
 public:
  MatrixWriter(Output& output, const Shape& shape, const WriteOptions& options);

  // Takes the next piece, a whole number of elements.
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

}  // namespace zkgpu::io
