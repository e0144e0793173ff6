// A hash's bare permutation.
#pragma once

#include "engine/math/hash.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Permutes each row, in the rows layout.
struct PermuteSpec {
  PermutationId permutation{};
  friend bool operator==(const PermuteSpec&, const PermuteSpec&) = default;
};

Shape shape_of(const PermuteSpec& spec, Operands operands);
SplitRule<PermuteSpec> split_rule(const PermuteSpec& spec, Operands operands);

// Chooses the hash's sponge or its compression, by the length of the input's rows.
PermuteSpec permute_spec(HashId hash, const Shape& input);

}  // namespace zkgpu
