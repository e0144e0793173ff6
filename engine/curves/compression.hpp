// Zcash's compressed form of BLS12-381's points, which Ethereum uses too. A point is its x, big-endian and in
// G2 with c1 first. The top three bits of the first byte say that it is compressed, that it is infinity, and
// that y is the larger of y and -y. See
// https://github.com/zkcrypto/pairing/blob/0.14.2/src/bls12_381/README.md.
#pragma once

#include "engine/curves/point.hpp"

namespace zkgpu {

// Only these coordinates leave three bits spare.
constexpr bool has_compressed_form(FieldId curve) { return curve == FieldId::bls12_381; }

// A compressed point takes half the bytes of a stored one. Both functions run in parallel.
void compress_points(const Group& group, std::span<const std::byte> points, std::span<std::byte> compressed);
// Returns the first that is no point of the curve, if any.
std::optional<BadPoint> decompress_points(const Group& group, std::span<const std::byte> compressed,
                                          std::span<std::byte> points);

}  // namespace zkgpu
