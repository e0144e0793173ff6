// Some consecutive rows of a matrix, as a matrix of their own.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The result has the operand's layout.
struct RowRangeSpec {
  uint64_t first = 0;
  uint64_t count = 1;
  friend bool operator==(const RowRangeSpec&, const RowRangeSpec&) = default;
};

Shape shape_of(const RowRangeSpec& spec, Operands operands);
SplitRule<RowRangeSpec> split_rule(const RowRangeSpec& spec, Operands operands);

}  // namespace zkgpu
