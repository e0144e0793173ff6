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
  ElementType type{};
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
  bool is_compressed = false;  // of points
  friend bool operator==(const ReadOptions&, const ReadOptions&) = default;
};

// A matrix's shape, and the way that its file spells it.
struct MatrixFormat {
  Shape shape;
  Format format = Format::bin;
  std::optional<Nesting> nesting{};       // of JSON or npy
  std::vector<uint64_t> inner_lengths{};  // of the file's arrays or lines; none for a flat list
};

// A file that has been opened. A binary one gives its shape at once, so that a huge one can be refused before
// any element is read. The matrix is canonical, and lies over the file's own bytes where it can.
struct Input {
  MatrixFormat format;
  std::function<Matrix()> read;
  std::vector<std::string> notices{};
};

// Settles a list's shape between the lengths of its inner arrays and what the options say.
MatrixFormat settle_shape(const std::string& name, Format format, uint64_t elements,
                          const std::vector<uint64_t>& inner_lengths, const ReadOptions& options);

// With no shape among the options, the matrix has the file's own, which suits a stored result.
Input open_matrix(const Source& source, ReadOptions options);

}  // namespace zkgpu::io
