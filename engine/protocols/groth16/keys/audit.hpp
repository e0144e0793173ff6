// Whether a key is what a sound ceremony makes of a circuit and the powers of tau.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Throws a failed check unless the key is the circuit's initial key after the contributions that it records,
// and at least one of those may be secret. The powers must have passed check_size_suits and check_ceremony;
// that they are powers at all is not tested. A wrong key passes with a chance below 2^-125.
void audit(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau, const CeremonyKey& key);

}  // namespace zkgpu
