// Multi-scalar multiplication.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The operands are scalars and points. The result has a point for each column of scalars: the MSM sum_i s_i
// P_i, where s_i is an integer below r. The points are on the curve, but need not be in its subgroup.
struct MsmSpec {
  static constexpr bool takes_points = true;
  uint64_t skipped_scalars = 0;  // leading rows of the scalars to ignore
  friend bool operator==(const MsmSpec&, const MsmSpec&) = default;
};

Shape shape_of(const MsmSpec& spec, Operands operands);
SplitRule<MsmSpec> split_rule(const MsmSpec& spec, Operands operands);

}  // namespace zkgpu
