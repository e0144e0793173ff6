// Ring arithmetic and Groth16's H, as NTTs and elementwise steps.
#include <functional>

#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// Combines two matrices element by element. A shorter `b` is repeated.
template <class Operator>
Matrix combine(const Matrix& a, const Matrix& b, Operator apply) {
  Matrix result(a.shape());
  const std::byte* left = a.bytes().data();
  const std::byte* right = b.bytes().data();
  std::byte* target = result.writable_bytes().data();
  const uint64_t period = b.shape().elements();
  with_field(a.shape().field, [&]<class F>(F) {
    parallel_ranges(a.shape().elements(), grain_for(4), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin, j = begin % period; i < end; ++i, j = j + 1 < period ? j + 1 : 0) {
        apply(F::load(left + i * sizeof(F)), F::load(right + j * sizeof(F))).store(target + i * sizeof(F));
      }
    });
  });
  return result;
}

Matrix multiply(const Matrix& a, const Matrix& b) { return combine(a, b, std::multiplies{}); }

// Multiplies mod x^n - shift^n.
Matrix ring_product(const Matrix& a, const Matrix& b, const Element& shift) {
  const FieldId field = a.shape().field;
  const uint64_t degree = a.shape().row_length();
  const unsigned log_degree = floor_log2(degree);
  const Element root = field_of(field).root(log_degree);
  const auto values = [&](const Matrix& rows) {
    return transform({Transform::forward, log_degree, root, shift},
                     rows.reshaped({field, degree, rows.shape().rows, 1, Layout::columns}));
  };
  return transform({Transform::inverse, log_degree, root, shift}, multiply(values(a), values(b)))
      .reshaped(a.shape());
}

}  // namespace

Matrix ring(const RingSpec& spec, const Matrix& a, const Matrix& b) {
  if (a.shape().item == Item::residue) return residue_ring(spec, a, b);
  switch (spec.op) {
    case RingOp::negacyclic_product:
      return ring_product(a, b, field_of(a.shape().field).root(floor_log2(a.shape().row_length()) + 1));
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

Matrix quotient(const QuotientSpec& spec, std::span<const Matrix> operands) {
  const Field& field = field_of(operands[0].shape().field);
  const Shape shape{field.id, pow2(spec.log_size)};
  const auto on_coset = [&](const Matrix& rows) {
    Matrix padded(shape);
    std::memcpy(padded.writable_bytes().data(), rows.bytes().data(), rows.bytes().size());
    return transform(
        {Transform::extend, spec.log_size, spec.root, spec.shift, Order::natural, spec.out_order}, padded);
  };
  const bool has_c = operands.size() == 3 && spec.form == QuotientForm::coefficients;
  Matrix values = multiply(on_coset(operands[0]), on_coset(operands[1]));
  values = combine(values, on_coset(has_c ? operands[2] : multiply(operands[0], operands[1])), std::minus{});
  if (spec.form == QuotientForm::odd_coset) return values;

  // x^n - 1 has this one value on the whole coset.
  const Element vanishing = field.add(field.power(spec.shift, shape.rows), field.negate(1));
  values = convert({.factor = field.inverse(vanishing)}, values);
  return transform({Transform::inverse, spec.log_size, spec.root, spec.shift, spec.out_order, spec.out_order},
                   values);
}

std::optional<uint64_t> first_unsatisfied_row(const Matrix& a, const Matrix& b, const Matrix& c) {
  return with_field(a.shape().field, [&]<class F>(F) {
    return find_first(0, a.shape().rows, grain_for(4), [&](uint64_t row) {
      return (F::from(a.get(row)) * F::from(b.get(row))).element() != c.get(row);
    });
  });
}

}  // namespace zkgpu::reference
