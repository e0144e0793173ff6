#pragma once

#include "engine/curves/point.hpp"

namespace zkgpu {

// A point of G1 and one of G2, both in their subgroups.
struct PairingInput {
  Point p;
  Point q;
};

// Whether the pairings, of which there is at least one, multiply to 1.
bool pairings_cancel(std::span<const PairingInput> inputs);

}  // namespace zkgpu
