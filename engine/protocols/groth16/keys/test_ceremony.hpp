// Powers of tau and circuits from a seed, for tests and benchmarks.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Returns the power of a ceremony for domains of up to so many rows. Throws where that is past the limit.
unsigned power_for(uint64_t rows);

// Returns prepared powers whose tau, alpha and beta are the first three random elements of the seed. They
// record no contribution.
PowersOfTau known_powers(Runner& runner, FieldId curve, unsigned power, uint64_t seed);

// Returns a circuit that fills a domain of 2^power rows, and has as many wires. As in real ones, most
// coefficients are 1 or -1, some are powers of two, a few are of full size, and the constant is in half of
// the rows. It has no witness.
R1cs random_circuit(FieldId curve, unsigned power, uint64_t seed);

}  // namespace zkgpu
