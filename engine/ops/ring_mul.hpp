// Arithmetic in the rings R[x] / (x^n + 1) and R[x] / (x^n - 1), where R is a field or the residues of any
// modulus.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

enum class RingOp { negacyclic_product, cyclic_product, add, subtract, pointwise };

// A and B hold one polynomial per row, in the rows layout. B has as many rows as A, or one.
struct RingMulSpec {
  RingOp op = RingOp::negacyclic_product;

  [[nodiscard]] bool is_product() const {
    return op == RingOp::negacyclic_product || op == RingOp::cyclic_product;
  }
  friend bool operator==(const RingMulSpec&, const RingMulSpec&) = default;
};

Shape shape_of(const RingMulSpec& spec, Operands operands);
SplitRule<RingMulSpec> split_rule(const RingMulSpec& spec, Operands operands);

// Returns the fastest field in which a product of such residues does not wrap. Over the integers its
// coefficients lie within n (Q - 1)^2 of 0, which has to be less than p / 2.
FieldId lifting_field(const Shape& residues);

}  // namespace zkgpu
