// The number-theoretic transform of a list of points.
#pragma once

#include "engine/ops/ntt.hpp"

namespace zkgpu {

// Y_i = scale sum_j root^(i j) P_j, for n points of the subgroup. An inverse transform has the inverse root,
// and the scale 1 / n.
struct PointNttSpec {
  static constexpr bool takes_points = true;
  Element root = 1;  // of order n
  Element scale = 1;
  Order in_order = Order::natural;
  Order out_order = Order::natural;
  friend bool operator==(const PointNttSpec&, const PointNttSpec&) = default;
};

Shape shape_of(const PointNttSpec& spec, Operands operands);
SplitRule<PointNttSpec> split_rule(const PointNttSpec& spec, Operands operands);

// The request may have no shift, no blowup and no padding.
PointNttSpec point_ntt_spec(const NttRequest& request, const Shape& input);

}  // namespace zkgpu
