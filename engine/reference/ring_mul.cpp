// Ring arithmetic over a field, as NTTs and elementwise steps.
#include "engine/reference/compute.hpp"
#include "engine/reference/elementwise.hpp"

namespace zkgpu::reference {
namespace {

// Multiplies mod x^n - shift^n.
Matrix ring_product(const Matrix& a, const Matrix& b, const Element& shift) {
  const FieldId field = a.shape().field();
  const uint64_t degree = a.shape().row_length();
  const unsigned log_degree = floor_log2(degree);
  const Element root = field_of(field).root(log_degree);
  const auto values = [&](const Matrix& rows) {
    return ntt({Transform::forward, log_degree, root, shift},
               rows.reshaped({field, degree, rows.shape().rows, 1, Layout::columns}));
  };
  return ntt({Transform::inverse, log_degree, root, shift}, multiply(values(a), values(b)))
      .reshaped(a.shape());
}

}  // namespace

Matrix ring_mul(const RingMulSpec& spec, const Matrix& a, const Matrix& b) {
  if (a.shape().type.is_residue()) return ring_mul_of_residues(spec, a, b);
  switch (spec.op) {
    case RingOp::negacyclic_product:
      return ring_product(a, b, field_of(a.shape().field()).root(floor_log2(a.shape().row_length()) + 1));
    case RingOp::cyclic_product:
      return ring_product(a, b, 1);
    case RingOp::add:
      return combine(a, b, std::plus{});
    case RingOp::subtract:
      return combine(a, b, std::minus{});
    case RingOp::pointwise:
      break;
  }
  return multiply(a, b);
}

}  // namespace zkgpu::reference
