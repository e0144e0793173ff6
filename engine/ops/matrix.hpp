#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/math/field.hpp"

namespace zkgpu {

// An operand holds fewer elements than this, so sizes in bytes cannot overflow.
inline constexpr uint64_t element_limit = uint64_t{1} << 40;

enum class Layout { rows, columns };

// `rows` by `columns` entries, each of `degree` base elements that are adjacent in either layout.
struct Shape {
  FieldId field{};
  uint64_t rows = 1;
  uint64_t columns = 1;
  uint64_t degree = 1;
  Layout layout = Layout::rows;

  // The base elements in a row.
  [[nodiscard]] uint64_t width() const { return columns * degree; }
  [[nodiscard]] uint64_t elements() const { return rows * width(); }
  [[nodiscard]] size_t element_bytes() const { return field_of(field).element_bytes; }
  [[nodiscard]] uint64_t bytes() const { return elements() * element_bytes(); }

  // In elements.
  [[nodiscard]] uint64_t row_stride() const { return layout == Layout::rows ? width() : degree; }
  [[nodiscard]] uint64_t column_stride() const { return layout == Layout::rows ? degree : rows * degree; }
  // Where base element `place` < width() of a row is stored.
  [[nodiscard]] uint64_t index(uint64_t row, uint64_t place) const {
    return layout == Layout::rows ? row * width() + place
                                  : (place / degree * rows + row) * degree + place % degree;
  }

  [[nodiscard]] Shape with_rows(uint64_t count) const { return {field, count, columns, degree, layout}; }

  friend bool operator==(const Shape&, const Shape&) = default;
};

// Canonical little-endian elements in host memory, aligned or not. Copies share their bytes.
class Matrix {
 public:
  Matrix() = default;
  // All zeros. Throws where the shape is empty or past the limit, or memory is short.
  explicit Matrix(const Shape& shape);
  // Over bytes that `data` keeps alive, such as a private mapping of a file.
  Matrix(const Shape& shape, std::shared_ptr<std::byte> data) : shape_(shape), data_(std::move(data)) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {data_.get(), shape_.bytes()}; }
  [[nodiscard]] std::span<std::byte> writable_bytes() { return {data_.get(), shape_.bytes()}; }

  // The same bytes under another shape of the same size.
  [[nodiscard]] Matrix reshaped(const Shape& shape) const { return {shape, data_}; }

  // By place in storage.
  [[nodiscard]] Element get(uint64_t index) const;
  void set(uint64_t index, const Element& value);

 private:
  Shape shape_{.rows = 0};
  std::shared_ptr<std::byte> data_;
};

// Throws unless the shape holds at least one element and fewer than `element_limit`.
void check_size(const Shape& shape);

}  // namespace zkgpu
