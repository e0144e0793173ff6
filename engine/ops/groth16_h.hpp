// Groth16's quotient H = (A B - C) / Z, and the test that the division is exact.
#pragma once

#include "engine/ops/provers.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Makes H from the vectors A, B and perhaps C, padded with zeros to 2^log_size rows. Without C, and always in
// the odd-coset form, c = a b.
struct Groth16HSpec {
  QuotientForm form = QuotientForm::coefficients;
  unsigned log_size = 0;
  Element root = 1;   // of order 2^log_size
  Element shift = 1;  // of the coset on which a b - c is evaluated; shift^n is not 1
  Order out_order = Order::natural;
  friend bool operator==(const Groth16HSpec&, const Groth16HSpec&) = default;
};

Shape shape_of(const Groth16HSpec& spec, Operands operands);
SplitRule<Groth16HSpec> split_rule(const Groth16HSpec& spec, Operands operands);

// Finds the first unsatisfied constraint: a row of the vectors A, B and C where a b is not c.
struct ConstraintCheckSpec {
  friend bool operator==(const ConstraintCheckSpec&, const ConstraintCheckSpec&) = default;
};

std::nullopt_t shape_of(const ConstraintCheckSpec& spec, Operands operands);
SplitRule<ConstraintCheckSpec> split_rule(const ConstraintCheckSpec& spec, Operands operands);

struct Groth16HRequest {
  const Prover* prover = nullptr;
  std::optional<QuotientForm> form{};
  std::optional<Order> out_order{};
};

Groth16HSpec groth16_h_spec(const Groth16HRequest& request, const Shape& a);

}  // namespace zkgpu
