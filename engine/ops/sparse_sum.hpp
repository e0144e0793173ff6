// Many sums of points at once, as in the product of a sparse matrix and a list of points.
#pragma once

#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The operands have a row for each term, in any order: its coefficient, its point of the subgroup, and the
// number of its sum in 32 bits. Row j of the result is the sum of coefficient times point over the terms of
// sum j. A term whose number is out of range is ignored.
//
// A term costs in proportion to the length of its coefficient, or of r minus that if it is shorter. How the
// terms are spread over the sums does not matter.
struct SparseSumSpec {
  static constexpr bool takes_points = true;
  uint64_t sums = 1;
  friend bool operator==(const SparseSumSpec&, const SparseSumSpec&) = default;
};

inline Shape sum_numbers_shape(uint64_t terms) { return {Words{sizeof(uint32_t)}, terms}; }

Shape shape_of(const SparseSumSpec& spec, Operands operands);
SplitRule<SparseSumSpec> split_rule(const SparseSumSpec& spec, Operands operands);

}  // namespace zkgpu
