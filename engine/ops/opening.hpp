// The two steps that open a committed matrix at a point outside its domain. In both, each column of base
// elements holds the values of a polynomial p_c on the coset shift <root>, where the root is the field's own.
#pragma once

#include "engine/math/extension.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Row c of the result is the extension element p_c(point). The polynomials' degrees are below
// rows / 2^log_blowup, and only that many rows are read: those of the smaller coset with the same shift.
struct EvaluateSpec {
  ExtensionElement point;
  Element shift = 1;
  Order order = Order::natural;
  unsigned log_blowup = 0;
  std::vector<Element> modulus{};  // as for `extension_for`

  [[nodiscard]] Extension extension(FieldId field) const;
  // The point and the shift are arguments.
  [[nodiscard]] EvaluateSpec without_arguments() const;
  friend bool operator==(const EvaluateSpec&, const EvaluateSpec&) = default;
};

Shape shape_of(const EvaluateSpec& spec, Operands operands);
SplitRule<EvaluateSpec> split_rule(const EvaluateSpec& spec, Operands operands);

// What the columns are claimed to be at one point.
struct OpenedPoint {
  ExtensionElement point;
  Matrix values;  // a row for each column, as an evaluation gives them
  friend bool operator==(const OpenedPoint&, const OpenedPoint&) = default;
};

// The result is a codeword with a row for each point x of the coset:
//
//   sum_j sum_c weight alpha^(j C + c) (v_jc - p_c(x)) / (z_j - x),
//
// where j numbers the claims from 0, z_j is the point of claim j, v_jc is its value for column c, and C is
// the number of columns. A second operand is a codeword to which the sum is added.
struct ReduceSpec {
  static constexpr size_t most_claims = 64;

  std::vector<OpenedPoint> claims;
  ExtensionElement alpha;
  ExtensionElement weight;
  Element shift = 1;
  Order order = Order::natural;
  std::vector<Element> modulus{};  // as for `extension_for`

  [[nodiscard]] Extension extension(FieldId field) const;
  // Everything except the order, the modulus and the lengths is an argument.
  [[nodiscard]] ReduceSpec without_arguments() const;
  friend bool operator==(const ReduceSpec&, const ReduceSpec&) = default;
};

Shape shape_of(const ReduceSpec& spec, Operands operands);
SplitRule<ReduceSpec> split_rule(const ReduceSpec& spec, Operands operands);

void check_claim_count(size_t count);

// Whether the point is among the `rows` points of the coset, where division by x - point fails.
bool is_on_coset(const Extension& extension, const ExtensionElement& point, const Element& shift,
                 uint64_t rows);

}  // namespace zkgpu
