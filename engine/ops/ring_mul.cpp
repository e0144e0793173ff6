#include "engine/ops/ring_mul.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

void check_product_degree(RingOp op, const Field& field, uint64_t degree) {
  if (!std::has_single_bit(degree)) {
    throw bad_input("a product needs a degree that is a power of two, not {}", degree)
        .remedy("check", parameter::ring_degree);
  }
  const unsigned log_limit = field.two_adicity - (op == RingOp::negacyclic_product ? 1 : 0);
  if (degree > pow2(log_limit)) {
    throw bad_input("degree 2^{} is past the limit of this product in {}, 2^{}", floor_log2(degree),
                    field.name, log_limit);
  }
}

}  // namespace

Shape shape_of(const RingMulSpec& spec, Operands operands) {
  check_operand_count(operands, 2, 2);
  check_rows_layout(operands);
  const Shape& a = operands[0];
  const Shape& b = operands[1];
  if (const uint64_t degree = std::max(a.degree, b.degree); degree > 1) {
    throw bad_input("the ring is over the base field, but {} has extension entries of {} elements",
                    a.degree > 1 ? 'A' : 'B', degree)
        .remedy("give one polynomial a row");
  }
  if (a.columns != b.columns) {
    throw bad_input("A's polynomials have {} coefficients and B's have {}; they need as many", a.columns,
                    b.columns);
  }
  if (b.rows != a.rows && b.rows != 1) {
    throw bad_input("A has {} polynomials and B has {}; B needs as many, or one", a.rows, b.rows);
  }
  if (a.type != b.type) throw bad_input("A and B are not under the same modulus");
  if (spec.is_product())
    check_product_degree(spec.op, field_of(a.type.is_residue() ? lifting_field(a) : a.field()), a.columns);
  return a;
}

SplitRule<RingMulSpec> split_rule(const RingMulSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_rows<RingMulSpec>};
}

// BLS12-381's field serves any degree that it has a root for: 2^32 (2^64)^2 is far below its p / 2.
FieldId lifting_field(const Shape& residues) {
  Uint256 largest = residues.columns;
  for (int factor = 0; factor < 2; ++factor) largest.multiply_add(residues.type.modulus() - 1, 0);
  return largest <= field_of(FieldId::goldilocks).modulus >> 1 ? FieldId::goldilocks : FieldId::bls12_381;
}

}  // namespace zkgpu
