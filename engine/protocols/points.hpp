// Tests of long lists of points.
#pragma once

#include "engine/runner/runner.hpp"

namespace zkgpu {

// Returns the first point that is outside its subgroup. All must be on their curve, and there may be none.
std::optional<BadPoint> find_point_outside_subgroup(Runner& runner, const Matrix& points);
// This first looks for a point that is off its curve.
std::optional<BadPoint> find_point_outside_group(Runner& runner, const Matrix& points);

// Returns secret, uniform scalars of 128 bits. If two lists of the subgroup differ, their sums under these
// weights are the same with a chance of at most 2^-128.
Matrix random_weights(FieldId curve, uint64_t count);

// Returns the sum of weight times point. The list may be empty.
Point weighted_sum(Runner& runner, const Data& weights, const Matrix& points);

}  // namespace zkgpu
