#include "engine/data/commitment.hpp"

#include "engine/data/region.hpp"

namespace zkgpu {

std::vector<MatrixSize> sizes_of(Operands matrices) {
  std::vector<MatrixSize> sizes;
  for (const Shape& shape : matrices) sizes.push_back({shape.rows, shape.row_length()});
  return sizes;
}

uint64_t TreeParameters::rows() const {
  return matrices.empty() ? 0 : std::ranges::max(matrices, {}, &MatrixSize::rows).rows;
}

uint64_t TreeParameters::row_length() const {
  uint64_t sum = 0;
  for (const MatrixSize& matrix : matrices) sum += matrix.row_length;
  return sum;
}

std::vector<Setting> settings_of(const TreeParameters& tree) {
  std::vector<std::string> sizes;
  for (const MatrixSize& matrix : tree.matrices)
    sizes.push_back(fmt::format("{} by {}", matrix.rows, matrix.row_length));
  return {{parameter::hash, std::string(tree.hash.name)},
          {parameter::field, std::string(field_of(tree.hash.data_field).name)},
          {parameter::rows, std::to_string(tree.rows())},
          {parameter::columns, std::to_string(tree.row_length())},
          {parameter::matrices, sizes.size() > 1 ? fmt::to_string(fmt::join(sizes, ", ")) : "one matrix"},
          {parameter::leaves, std::string(name_of(tree.leaves))},
          {parameter::log_rows_per_leaf, std::to_string(tree.log_rows_per_leaf)},
          {parameter::cap_height, std::to_string(tree.cap_height)}};
}

PackedRows packed(FieldId field, const Rows& rows) {
  PackedRows matrices;
  for (const std::vector<Element>& row : rows)
    matrices.push_back(row.empty() ? Matrix() : matrix_of_rows({field, 1, row.size()}, {&row, 1}));
  return matrices;
}

Rows unpacked(const PackedRows& rows) {
  Rows elements;
  for (const Matrix& row : rows)
    elements.push_back(row.shape().rows == 0 ? std::vector<Element>{} : row_of(row, 0));
  return elements;
}

Matrix zero_digests(const HashKind& hash, uint64_t count) {
  return count == 0 ? Matrix() : Matrix(digests_shape(hash, count));
}

}  // namespace zkgpu
