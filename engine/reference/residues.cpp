// Ring arithmetic mod any integer. A product is taken over the integers, in a field that is large enough.
#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

Matrix tabulated(const Shape& shape, const auto& value_at) {
  Matrix result(shape);
  parallel_ranges(shape.elements(), grain_for(8), [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) result.set(i, value_at(i));
  });
  return result;
}

Matrix product(const RingMulSpec& spec, const Matrix& a, const Matrix& b) {
  const Field& field = field_of(lifting_field(a.shape()));
  const auto lifted = [&](const Matrix& residues) {
    return tabulated({field.id, residues.shape().rows, residues.shape().columns},
                     [&](uint64_t i) { return residues.get(i); });
  };
  const Matrix integers = ring_mul(spec, lifted(a), lifted(b));
  const uint64_t modulus = a.shape().type.modulus();
  return tabulated(a.shape(), [&](uint64_t i) {
    const Element value = integers.get(i), negated = field.negate(value);
    const uint64_t size = Element{std::min(value, negated)}.divide(modulus);
    return negated < value && size != 0 ? modulus - size : size;
  });
}

}  // namespace

Matrix ring_mul_of_residues(const RingMulSpec& spec, const Matrix& a, const Matrix& b) {
  if (spec.is_product()) return product(spec, a, b);
  const uint64_t modulus = a.shape().type.modulus();
  return tabulated(a.shape(), [&](uint64_t i) {
    const Uint128 x = a.get(i).words[0], y = b.get(i % b.shape().elements()).words[0];
    const Uint128 whole = spec.op == RingOp::add        ? x + y
                          : spec.op == RingOp::subtract ? x + modulus - y
                                                        : x * y;
    return static_cast<uint64_t>(whole % modulus);
  });
}

}  // namespace zkgpu::reference
