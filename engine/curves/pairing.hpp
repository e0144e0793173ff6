#pragma once

#include <functional>

#include "engine/curves/point.hpp"

namespace zkgpu {

// A point of G1 and one of G2, both in their subgroups.
struct PairingInput {
  Point p;
  Point q;
};

// Whether the product of the pairings e(p, q) is 1. There must be at least one input.
bool pairing_product_is_one(std::span<const PairingInput> inputs);

// Tells whether e(constant) e(pair) e(partners[0], fixed[0]) e(partners[1], fixed[1]) ... is 1. Any thread
// may call it.
using PairingTest = std::function<bool(const PairingInput& pair, std::span<const Point> partners)>;
// Does the part of that test which depends on `constant` and on the `fixed` points of G2 alone.
PairingTest prepare_pairings(const PairingInput& constant, std::span<const Point> fixed);

// Whether one scalar takes a to b in G1 and f to g in G2, which is so where e(a, g) = e(b, f).
bool have_same_ratio(const Point& a, const Point& b, const Point& f, const Point& g);

// Returns the fixed power of e(p, q) that snarkjs calls the pairing, as 12 canonical coefficients. They are
// in the order of the usual tower, in which Fq12 is 2 of Fq6, and Fq6 is 3 of Fq2.
std::vector<Uint384> snarkjs_pairing(const PairingInput& input);

}  // namespace zkgpu
