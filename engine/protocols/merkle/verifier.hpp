// Checking the openings of a tree, on the CPU. Each of these throws a failed check, and proves nothing unless
// the parameters and the cap are trusted.
#pragma once

#include "engine/ops/merkle.hpp"

namespace zkgpu {

// The cap must have the lengths that the tree gives it.
void check_cap(const TreeParameters& tree, std::span<const Digest> cap);

// The openings must have the right lengths, agree wherever they meet, and lead to the cap with no sibling to
// spare.
void check_opening(const TreeParameters& tree, std::span<const Digest> cap, const Opening& opening);
void check_openings(const TreeParameters& tree, std::span<const Digest> cap, std::span<const uint64_t> leaves,
                    const Openings& openings, Siblings siblings);

void check_count(size_t count, uint64_t expected, std::string_view what);

}  // namespace zkgpu
