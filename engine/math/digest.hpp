// The hashes on single values. Bulk work uses the types of hashers.hpp.
#pragma once

#include <span>
#include <vector>

#include "engine/math/hash.hpp"

namespace zkgpu {

using Digest = std::vector<Element>;

// `state` has the permutation's width.
void permute(PermutationId permutation, std::span<Element> state);
Digest hash_row(HashId hash, std::span<const Element> row);
Digest compress(HashId hash, std::span<const Element> left, std::span<const Element> right);

}  // namespace zkgpu
