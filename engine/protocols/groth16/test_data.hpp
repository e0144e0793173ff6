// Points and keys from a seed, for tests and benchmarks. Their secrets are no secret, so anyone can forge
// proofs.
#pragma once

#include "engine/data/groth16.hpp"

namespace zkgpu {

// Returns the points (k + i d) G from i = `first` on, where k and d are the first two random elements of the
// seed.
Matrix random_points(const Group& group, uint64_t count, uint64_t seed, uint64_t first = 0);

struct KeyAndWitness {
  ProvingKey key;
  Matrix witness;
};

// Throws unless a chain can have that many wires.
void check_chain(FieldId curve, uint64_t wires);
// Returns a chain of squarings, and a key that is valid for that one witness.
KeyAndWitness squaring_chain(FieldId curve, uint64_t wires, uint64_t seed);

}  // namespace zkgpu
