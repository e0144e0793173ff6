#pragma once

#include "engine/data/matrix.hpp"

namespace zkgpu {

// Fills the storage in order from SplitMix64. An element is one word, or in a 256-bit field four, mod p.
// `skipped` elements of the stream are passed over, so that a long one can be made in pieces.
Matrix random_matrix(const Shape& shape, uint64_t seed, uint64_t skipped = 0);

}  // namespace zkgpu
