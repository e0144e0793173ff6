// Arithmetic in the rings F[x] / (x^n + 1) and F[x] / (x^n - 1).
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

enum class RingOp { negacyclic_product, cyclic_product, add, subtract, pointwise };

// A and B hold a polynomial a row, in the rows layout. B has as many rows as A, or one.
struct RingSpec {
  RingOp op = RingOp::negacyclic_product;
  friend bool operator==(const RingSpec&, const RingSpec&) = default;
};

Shape shape_of(const RingSpec& spec, Operands operands);
SplitRule<RingSpec> split_rule(const RingSpec& spec, Operands operands);

}  // namespace zkgpu
