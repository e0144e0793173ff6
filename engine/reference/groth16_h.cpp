// Groth16's H, as NTTs and elementwise steps.
#include "engine/reference/compute.hpp"
#include "engine/reference/elementwise.hpp"

namespace zkgpu::reference {

Matrix groth16_h(const Groth16HSpec& spec, std::span<const Matrix> operands) {
  const Field& field = field_of(operands[0].shape().field());
  const Shape shape{field.id, pow2(spec.log_size)};
  const auto on_coset = [&](const Matrix& rows) {
    Matrix padded(shape);
    std::memcpy(padded.writable_bytes().data(), rows.bytes().data(), rows.bytes().size());
    return ntt({Transform::extend, spec.log_size, spec.root, spec.shift, Order::natural, spec.out_order},
               padded);
  };
  const bool has_c = operands.size() == 3 && spec.form == QuotientForm::coefficients;
  Matrix values = multiply(on_coset(operands[0]), on_coset(operands[1]));
  values = combine(values, on_coset(has_c ? operands[2] : multiply(operands[0], operands[1])), std::minus{});
  if (spec.form == QuotientForm::odd_coset) return values;

  // x^n - 1 has this one value on the whole coset.
  const Element vanishing = field.add(field.power(spec.shift, shape.rows), field.negate(1));
  values = convert({.factor = field.inverse(vanishing)}, values);
  return ntt({Transform::inverse, spec.log_size, spec.root, spec.shift, spec.out_order, spec.out_order},
             values);
}

std::optional<uint64_t> first_unsatisfied_row(const Matrix& a, const Matrix& b, const Matrix& c) {
  return with_field(a.shape().field(), [&]<class F>(F) {
    return find_first(0, a.shape().rows, grain_for(4), [&](uint64_t row) {
      return (F::from(a.get(row)) * F::from(b.get(row))).element() != c.get(row);
    });
  });
}

}  // namespace zkgpu::reference
