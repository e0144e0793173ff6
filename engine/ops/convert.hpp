// Changes of form, order and layout.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Multiplies by a constant, and stores the result in another order or layout. Where it moves nothing, the
// operand's words need not be below p; the result's always are.
struct ConvertSpec {
  Element factor = 1;
  bool reverse_rows = false;  // row i moves to the bit reversal of i
  Layout layout = Layout::rows;

  // The factor is an argument. Only whether there is one bears on the plan.
  [[nodiscard]] ConvertSpec without_arguments() const {
    return {factor == 1 ? 1U : 0U, reverse_rows, layout};
  }
  friend bool operator==(const ConvertSpec&, const ConvertSpec&) = default;
};

Shape shape_of(const ConvertSpec& spec, Operands operands);
SplitRule<ConvertSpec> split_rule(const ConvertSpec& spec, Operands operands);

}  // namespace zkgpu
