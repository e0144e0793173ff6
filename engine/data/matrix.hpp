#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/base/bits.hpp"
#include "engine/curves/point.hpp"
#include "engine/data/element_type.hpp"

namespace zkgpu {

// An operand holds fewer elements than this, so sizes in bytes cannot overflow.
inline constexpr uint64_t element_limit = uint64_t{1} << 40;

enum class Layout { rows, columns };

// The order in which rows are stored.
enum class Order { natural, bit_reversed };

constexpr std::string_view name_of(Layout layout) { return layout == Layout::rows ? "rows" : "columns"; }
constexpr std::string_view name_of(Order order) {
  return order == Order::natural ? "natural" : "bit-reversed";
}
constexpr Layout opposite(Layout layout) { return layout == Layout::rows ? Layout::columns : Layout::rows; }
constexpr Order opposite(Order order) {
  return order == Order::natural ? Order::bit_reversed : Order::natural;
}

// `rows` by `columns` entries, each of `degree` base elements that are adjacent in either layout.
struct Shape {
  ElementType type{};
  uint64_t rows = 1;
  uint64_t columns = 1;
  uint64_t degree = 1;
  Layout layout = Layout::rows;

  [[nodiscard]] FieldId field() const { return type.field(); }
  [[nodiscard]] const Group& group() const { return type.group(); }

  // Returns the number of base elements in a row.
  [[nodiscard]] uint64_t row_length() const { return columns * degree; }
  // A file's line is a row, or in the columns layout a column.
  [[nodiscard]] uint64_t line_length() const { return layout == Layout::rows ? row_length() : rows * degree; }
  [[nodiscard]] uint64_t elements() const { return rows * row_length(); }
  [[nodiscard]] size_t element_bytes() const { return type.bytes(); }
  [[nodiscard]] uint64_t bytes() const { return elements() * element_bytes(); }

  // Strides are counted in elements.
  [[nodiscard]] uint64_t row_stride() const { return layout == Layout::rows ? row_length() : degree; }
  [[nodiscard]] uint64_t column_stride() const { return layout == Layout::rows ? degree : rows * degree; }
  // Returns where base element `place` < row_length() of a row is stored.
  [[nodiscard]] uint64_t index(uint64_t row, uint64_t place) const {
    return layout == Layout::rows ? row * row_length() + place
                                  : (place / degree * rows + row) * degree + place % degree;
  }

  // These two return the row and the place of the element that is stored at an index.
  [[nodiscard]] uint64_t row_of(uint64_t index) const { return index / row_stride() % rows; }
  [[nodiscard]] uint64_t place_of(uint64_t index) const {
    return index / column_stride() % columns * degree + index % degree;
  }

  [[nodiscard]] Shape in_other_layout() const { return {type, rows, columns, degree, opposite(layout)}; }
  [[nodiscard]] Shape with_rows(uint64_t count) const { return {type, count, columns, degree, layout}; }
  // Files and messages spell out each point as a row of its coordinates: x, then y. Other shapes stay as they
  // are.
  [[nodiscard]] Shape in_numbers() const {
    return type.is_point() ? Shape{Words{curve_of(field()).coordinate_bytes}, elements(), 2, group().degree}
                           : *this;
  }

  friend bool operator==(const Shape&, const Shape&) = default;
};

using Operands = std::span<const Shape>;

// Canonical little-endian elements in host memory, aligned or not. Copies share their bytes, so only the code
// that made a matrix writes to it.
class Matrix {
 public:
  Matrix() = default;
  // Makes a matrix of zeros. Throws where the shape is empty or past the limit, or memory is short.
  explicit Matrix(const Shape& shape);
  // Makes one over bytes that `data` keeps alive, such as a private mapping of a file.
  Matrix(const Shape& shape, std::shared_ptr<std::byte> data) : shape_(shape), data_(std::move(data)) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {data_.get(), shape_.bytes()}; }
  [[nodiscard]] std::span<std::byte> writable_bytes() { return {data_.get(), shape_.bytes()}; }

  // Returns the same bytes under another shape of the same size.
  [[nodiscard]] Matrix reshaped(const Shape& shape) const { return {shape, data_}; }

  // Returns those rows of a matrix in the rows layout, with no copy.
  [[nodiscard]] Matrix row_range(uint64_t first, uint64_t count) const;

  // These two are for a list of points.
  [[nodiscard]] Point point(uint64_t row) const { return {shape_.group(), row_range(row, 1).bytes()}; }
  void set_point(uint64_t row, const Point& point);

  // These two are for any elements but points. An index is a place in storage.
  [[nodiscard]] Element get(uint64_t index) const;
  void set(uint64_t index, const Element& value);

  friend bool operator==(const Matrix& a, const Matrix& b);

 private:
  Shape shape_{.rows = 0};
  std::shared_ptr<std::byte> data_;
};

// Throws unless the shape holds at least one element and fewer than `element_limit`.
void check_size(const Shape& shape);

}  // namespace zkgpu
