// Multiples of many points, and the test that points are in their subgroup.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The operands are scalars and points of the subgroup, and row i of the result is s_i P_i. Either operand may
// have just one row, which then serves for all. Such a single scalar may be a secret: the doublings, the
// additions and the addresses are the same whatever it is.
struct MultiplesSpec {
  static constexpr bool takes_points = true;
  friend bool operator==(const MultiplesSpec&, const MultiplesSpec&) = default;
};

Shape shape_of(const MultiplesSpec& spec, Operands operands);
SplitRule<MultiplesSpec> split_rule(const MultiplesSpec& spec, Operands operands);

// Searches a list of points of the curve for the first that is outside the subgroup.
struct SubgroupCheckSpec {
  static constexpr bool takes_points = true;
  friend bool operator==(const SubgroupCheckSpec&, const SubgroupCheckSpec&) = default;
};

std::optional<Shape> shape_of(const SubgroupCheckSpec& spec, Operands operands);
SplitRule<SubgroupCheckSpec> split_rule(const SubgroupCheckSpec& spec, Operands operands);

}  // namespace zkgpu
