// The key of a circuit, from the powers of tau.
#pragma once

#include "engine/protocols/groth16/keys/contribution.hpp"
#include "engine/protocols/groth16/keys/hashing.hpp"

namespace zkgpu {

// The powers must have passed check_size_suits and check_ceremony, here and below. Without a request for a
// contribution this returns the initial key, under which anyone can forge proofs.
CeremonyKey set_up(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau,
                   const std::optional<ContributionRequest>& request);

// An audit makes these parts of the initial key again.

// Returns the key with its sizes and its single points.
ProvingKey key_header(const R1cs& r1cs, const PowersOfTau& ptau);
// Adds the points of the wires, which are tested for their subgroups, and gives the hash all that it covers.
void add_wire_points(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau, ProvingKey& key,
                     CircuitHash& hash);
Matrix key_records(const R1cs& r1cs);

}  // namespace zkgpu
