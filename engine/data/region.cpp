#include "engine/data/region.hpp"

#include <cstring>

#include "engine/base/parallel.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {

void copy_region(const Matrix& source, const Region& from, Matrix& target, const Region& to, uint64_t rows,
                 uint64_t width) {
  const size_t element_bytes = source.shape().element_bytes();
  // `count` runs of `run` elements, down from one row and place.
  const auto copy_down = [&](uint64_t row, uint64_t place, uint64_t count, uint64_t run) {
    const auto start = [&](const Shape& shape, const Region& region) {
      return shape.index(region.first_row + row * region.row_step, region.first_place + place) *
             element_bytes;
    };
    const std::byte* in = source.bytes().data() + start(source.shape(), from);
    std::byte* out = target.writable_bytes().data() + start(target.shape(), to);
    const uint64_t in_step = source.shape().row_stride() * from.row_step * element_bytes;
    const uint64_t out_step = target.shape().row_stride() * to.row_step * element_bytes;
    const uint64_t run_bytes = run * element_bytes;
    if (in_step == run_bytes && out_step == run_bytes) {
      std::memcpy(out, in, count * run_bytes);
    } else {
      for (uint64_t i = 0; i < count; ++i) std::memcpy(out + i * out_step, in + i * in_step, run_bytes);
    }
  };
  const bool whole_rows = source.shape().layout == Layout::rows && target.shape().layout == Layout::rows;
  const uint64_t run = whole_rows ? width : 1;
  parallel_ranges(rows, grain_for(width), [&](uint64_t begin, uint64_t end) {
    for (uint64_t place = 0; place < width; place += run) copy_down(begin, place, end - begin, run);
  });
}

Matrix select_rows(const Matrix& matrix, std::span<const uint64_t> rows) {
  Shape shape = matrix.shape().with_rows(rows.size());
  shape.layout = Layout::rows;
  Matrix selected(shape);
  for (size_t i = 0; i < rows.size(); ++i)
    copy_region(matrix, {rows[i]}, selected, {i}, 1, shape.row_length());
  return selected;
}

Matrix matrix_of_rows(const Shape& shape, std::span<const std::vector<Element>> rows) {
  Matrix matrix(shape);
  uint64_t index = 0;
  for (const std::vector<Element>& row : rows) {
    for (const Element& element : row) matrix.set(index++, element);
  }
  return matrix;
}

std::vector<std::vector<Element>> rows_of(const Matrix& matrix) {
  std::vector<std::vector<Element>> rows(matrix.shape().rows);
  for (uint64_t row = 0; row < rows.size(); ++row) rows[row] = row_of(matrix, row);
  return rows;
}

Matrix matrix_of_bytes(const std::vector<std::span<const std::byte>>& pieces) {
  Shape shape{Words{1}, 0};
  for (const auto piece : pieces) shape.rows += piece.size();
  Matrix joined(shape);
  for (size_t at = 0; const auto piece : pieces)
    copy_in_parallel(piece, joined.writable_bytes().subspan(std::exchange(at, at + piece.size())));
  return joined;
}

Matrix single_element(FieldId field, const Element& value) {
  Matrix matrix(Shape{field});
  matrix.set(0, value);
  return matrix;
}

// Copies of a known size take a fraction of the time.
std::vector<Element> row_of(const Matrix& matrix, uint64_t row) {
  const Shape& shape = matrix.shape();
  const size_t bytes = shape.element_bytes();
  const std::byte* const start = matrix.bytes().data();
  std::vector<Element> elements(shape.row_length());
  for (size_t place = 0; place < elements.size(); ++place) {
    const std::byte* stored = start + shape.index(row, place) * bytes;
    elements[place] = bytes == 4   ? load<uint32_t>(stored)
                      : bytes == 8 ? load<uint64_t>(stored)
                                   : load<Element>(stored);
  }
  return elements;
}

}  // namespace zkgpu
