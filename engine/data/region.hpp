// Parts of a host matrix.
#pragma once

#include <span>
#include <vector>

#include "engine/data/matrix.hpp"

namespace zkgpu {

// The rows first_row + i row_step, and in each the base elements from first_place on.
struct Region {
  uint64_t first_row = 0;
  uint64_t row_step = 1;
  uint64_t first_place = 0;
};

// Copies `rows` by `width` base elements between two matrices over one field, in any layouts.
void copy_region(const Matrix& source, const Region& from, Matrix& target, const Region& to, uint64_t rows,
                 uint64_t width);

// Returns those rows alone, in the rows layout.
Matrix select_rows(const Matrix& matrix, std::span<const uint64_t> rows);

// Returns a matrix of these rows, which must fill the shape.
Matrix matrix_of_rows(const Shape& shape, std::span<const std::vector<Element>> rows);
std::vector<std::vector<Element>> rows_of(const Matrix& matrix);

Matrix single_element(FieldId field, const Element& value);
// Returns a copy of these pieces, one after another, with a row for each byte.
Matrix matrix_of_bytes(const std::vector<std::span<const std::byte>>& pieces);

// Returns the base elements of one row.
std::vector<Element> row_of(const Matrix& matrix, uint64_t row);

}  // namespace zkgpu
