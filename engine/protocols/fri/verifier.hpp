// Verifying a FRI proof, on the CPU. It folds single values, with no code of the kernels or the reference.
#pragma once

#include "engine/ops/fri.hpp"

namespace zkgpu {

// Throws a failed check unless the proof holds for its own statement and commitments, which the caller must
// have reason to trust. `transcript` and `zeta` are as the prover was given them.
void check_fri(const FriProof& proof, Transcript transcript, const std::optional<ExtensionElement>& zeta);

}  // namespace zkgpu
