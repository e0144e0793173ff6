// Multi-scalar multiplication.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Upper bounds on the scalars of an MSM, taken together. A circuit's witness is often nearly all bits, and
// then few windows and buckets will do.
struct ScalarBounds {
  unsigned widest_bits;
  uint64_t nonzero;     // scalars
  uint64_t total_bits;  // of all scalars, each without its leading zeros
  friend bool operator==(const ScalarBounds&, const ScalarBounds&) = default;
};

// The counts are rounded up, so that like lists of scalars share one prepared operation.
ScalarBounds bounds_of(const Matrix& scalars);

// Estimates from a sample which fraction of the points is not infinity.
double finite_share_of(const Matrix& points);

// The operands are scalars and points. The result has a point for each column of scalars: the MSM sum_i s_i
// P_i, where s_i is an integer below r. The points are on the curve, but need not be in its subgroup.
struct MsmSpec {
  static constexpr bool takes_points = true;
  uint64_t skipped_scalars = 0;  // leading rows of the scalars to ignore
  // These two choose the plan, and never change the result. The bounds must be those of the scalars.
  std::optional<ScalarBounds> bounds{};
  double finite_share = 1;
  friend bool operator==(const MsmSpec&, const MsmSpec&) = default;
};

Shape shape_of(const MsmSpec& spec, Operands operands);
SplitRule<MsmSpec> split_rule(const MsmSpec& spec, Operands operands);

}  // namespace zkgpu
