// Groth16's keys and proofs, as snarkjs has them.
#pragma once

#include "engine/base/error.hpp"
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

// Returns the key's lists of points under snarkjs's names, in the order of their sections.
std::array<std::pair<std::string_view, const Matrix&>, 6> lists_of(const ProvingKey& key);

// A key's alpha, beta, gamma and delta must generate their groups. Any other point lets a proof be forged, or
// takes the blinding out of it. Each of these two returns what is wrong, or nothing.
std::string_view fault_of_generator(const Point& point);
std::string fault_of_single_points(const ProvingKey& key);
// Throws where one such point has a fault.
void check_key_point(std::string_view name, const Point& point);

Error damaged_key(std::string_view cause);

struct Proof {
  Point a, b, c;
};

// What a prover sends may be well formed and still be no proof, or no list of elements. It then has a fault,
// which fails the check, and is not bad input.
template <class Value>
struct Claim {
  Value value;
  std::string fault{};
};

// Returns one row of words: the canonical coordinates of A, of B and of C.
Matrix coordinates_of(const Proof& proof);
// Does the same for alpha, beta, gamma, delta and IC.
Matrix coordinates_of(const VerifyingKey& key);
inline Shape coordinates_shape(FieldId curve, uint64_t count = 8) {
  return {Words{curve_of(curve).coordinate_bytes}, 1, count};
}

}  // namespace zkgpu
