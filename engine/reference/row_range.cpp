#include "engine/reference/compute.hpp"

namespace zkgpu::reference {

Matrix row_range(const RowRangeSpec& spec, const Matrix& input) {
  Matrix result(input.shape().with_rows(spec.count));
  copy_region(input, {spec.first}, result, {}, spec.count, input.shape().row_length());
  return result;
}

}  // namespace zkgpu::reference
