// Proof of work on a transcript.
#pragma once

#include "engine/runner/runner.hpp"

namespace zkgpu {

// Returns the least witness, which has been tested again on the CPU. Throws a failed check where the range
// has none.
uint64_t find_witness(Runner& runner, const GrindSpec& spec);

// Throws a failed check unless the witness passes.
void check_witness(const GrindSpec& spec, uint64_t witness);

}  // namespace zkgpu
