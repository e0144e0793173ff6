// A hash's bare permutation.
#pragma once

#include "engine/math/hash.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Permutes each row, in the rows layout.
struct PermuteSpec {
  Permutation permutation{};
  friend bool operator==(const PermuteSpec&, const PermuteSpec&) = default;
};

Shape shape_of(const PermuteSpec& spec, Operands operands);
SplitRule<PermuteSpec> split_rule(const PermuteSpec& spec, Operands operands);

// Returns the user's instances, which may have any width, or else the hash's own permutations, its sponge
// first.
std::vector<Permutation> permutations_of(const HashKind& hash, const Instances& instances);
// Chooses the one of permutations_of whose width is `row_length`. Throws if there is none.
PermuteSpec permute_spec(const HashKind& hash, const Instances& instances, uint64_t row_length);

}  // namespace zkgpu
