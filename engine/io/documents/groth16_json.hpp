// snarkjs's proof.json, public.json and verification_key.json.
#pragma once

#include "engine/data/groth16.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::io {

// Takes a .zkey too.
VerifyingKey read_verifying_key(const Source& source);

// What a prover sends may be well formed and still be no proof, or no list of elements. It then has a fault,
// which fails the check, and is not bad input.
template <class Value>
struct Claim {
  Value value;
  std::string fault{};
};

Claim<Proof> read_proof(const Source& source, FieldId curve);
// Whether a JSON object has the members of a proof, on any curve. Throws on any other file.
bool is_proof(const Source& source);
// Returns the constant 1, and then the values. `public_values` only sets the limit on the file's size.
Claim<Matrix> read_public_wires(const Source& source, FieldId curve, uint64_t public_values);

// Returns snarkjs's very bytes, which have no final line end. `alpha_beta` is its pairing of those two
// points.
std::string verifying_key_json(const VerifyingKey& key, std::span<const Uint384> alpha_beta);

// These two return one line, with its end.
std::string proof_json(const Proof& proof);
std::string public_json(const Matrix& public_wires);

}  // namespace zkgpu::io
