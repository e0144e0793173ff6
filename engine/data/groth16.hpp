// Groth16's keys and proofs, as snarkjs has them.
#pragma once

#include "engine/data/circuit.hpp"

namespace zkgpu {

struct VerifyingKey {
  Point alpha;               // in G1
  Point beta, gamma, delta;  // in G2
  Matrix public_wires;       // snarkjs's IC: a point for the constant 1, and one for each public value
};

// Readers have checked the single points and those of `verifying`. The others' faults show in the proof.
struct ProvingKey {
  KeyMatrices matrices;
  VerifyingKey verifying;
  Point beta_g1, delta_g1;
  Matrix a, b_g1, b_g2;  // a point for each wire
  Matrix private_wires;  // one for each wire after the public ones, so perhaps none
  Matrix h;              // one for each row of the domain
};

// Throws unless a key's alpha, beta, gamma or delta generates its group. Any other point lets a proof be
// forged, or takes the blinding out of it.
void check_key_point(std::string_view name, const Point& point);

struct Proof {
  Point a, b, c;
};

// Returns one row of words: the canonical coordinates of A, of B and of C.
Matrix coordinates_of(const Proof& proof);
inline Shape coordinates_shape(FieldId curve) { return {Words{curve_of(curve).coordinate_bytes}, 1, 8}; }

}  // namespace zkgpu
