#pragma once

#include "engine/data/matrix.hpp"

namespace zkgpu {

// Fills the storage in order from SplitMix64. An element is one 64-bit word mod p, or four words mod p in a
// 256-bit field. `skipped` elements of the stream are passed over, so that a long stream can be made in
// pieces.
Matrix random_matrix(const Shape& shape, uint64_t seed, uint64_t skipped = 0);

}  // namespace zkgpu
