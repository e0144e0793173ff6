#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/data/matrix.hpp"
#include "engine/io/matrices/element_scanner.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/math/form.hpp"

namespace zkgpu::io {

// As `flat_columns`, this says that the whole of a flat list is one row.
inline constexpr uint64_t whole_list = 0;

struct ReadOptions {
  FieldId field{};
  std::optional<Format> format{};
  Form form = Form::canonical;
  Excess excess = Excess::refuse;
  Layout layout = Layout::rows;
  // These two shape a flat list, and must agree with a file that has a shape of its own.
  std::optional<uint64_t> columns{};
  std::optional<uint64_t> degree{};
  std::optional<uint64_t> rows{};  // only ever an assertion
  uint64_t flat_columns = 1;       // where neither `columns` nor the file says
  // These are what an error points to where `columns` or `degree` does not suit the file.
  Parameter columns_origin = parameter::columns;
  Parameter degree_origin = parameter::degree;
  ByteOptions bytes{};
  // These two are as in a shape. Lanes and residues have no form, and lanes are never reduced.
  Item item = Item::element;
  uint64_t modulus = 0;

  // Returns the shape of one entry of what is read.
  [[nodiscard]] Shape entry() const { return {field, 1, 1, degree.value_or(1), layout, item, modulus}; }
};

struct Input {
  Matrix matrix;  // canonical; over the source's own bytes where those needed no change
  Format format = Format::bin;
  std::optional<Nesting> nesting{};       // of JSON or npy
  std::vector<uint64_t> inner_lengths{};  // of the file's arrays or lines; none for a flat list
  std::vector<std::string> notices{};
};

// With no shape among the options, the matrix has the file's own, which suits a stored result.
Input read_matrix(const Source& source, ReadOptions options);

// A matrix's shape, and the way that its file spells it.
struct MatrixFormat {
  Shape shape;
  Format format = Format::bin;
  std::optional<Nesting> nesting{};

  [[nodiscard]] MatrixFormat with_shape(const Shape& other) const { return {other, format, nesting}; }
};

// Describes a bin or npy file without reading an element, so that a huge one can be refused at once.
MatrixFormat binary_format(const Source& source, const ReadOptions& options);

}  // namespace zkgpu::io
