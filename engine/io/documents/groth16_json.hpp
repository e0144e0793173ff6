// Writes snarkjs's proof.json, public.json and verification_key.json.
#pragma once

#include "engine/data/groth16.hpp"

namespace zkgpu::io {

// Returns snarkjs's very bytes, which have no final line end. `alpha_beta` is its pairing of those two
// points.
std::string verifying_key_json(const VerifyingKey& key, std::span<const Uint384> alpha_beta);

// These two return one line, with its end.
std::string proof_json(const Proof& proof);
std::string public_json(const Matrix& public_wires);

}  // namespace zkgpu::io
