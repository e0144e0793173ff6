#pragma once

#include "engine/curves/point.hpp"

namespace zkgpu {

// A point of G1 and one of G2, both in their subgroups.
struct PairingInput {
  Point p;
  Point q;
};

// Whether the product of the pairings e(p, q) is 1. There must be at least one input.
bool pairing_product_is_one(std::span<const PairingInput> inputs);

}  // namespace zkgpu
