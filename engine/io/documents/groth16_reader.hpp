// Reads what a Groth16 verifier is given: a key, public values and a proof.
#pragma once

#include "engine/data/groth16.hpp"
#include "engine/io/matrices/format.hpp"

namespace zkgpu::io {

// Takes snarkjs's verification_key.json, or a .zkey.
VerifyingKey read_verifying_key(const Source& source);

// How a proof is stored where it is just its eight coordinates.
struct ProofFormat {
  std::optional<Format> format{};
  Endian endian = Endian::little;
  bool is_ethereum = false;  // c1 then comes before c0, and bytes are big-endian
};

// These two also take their part of an object with a proof and its public values, and of Solidity call data.
// `public_values` only sets the limit on the file's size. Coordinates that would be points in another form
// than the stated one are a failed check at once.
Claim<Proof> read_proof(const Source& file, FieldId curve, const ProofFormat& stated = {},
                        uint64_t public_values = 0);
// Returns the constant 1, and then the values.
Claim<Matrix> read_public_wires(const Source& file, FieldId curve, uint64_t public_values);

// Whether a JSON object has the members of a proof, on any curve. Throws on any other file.
bool is_proof(const Source& source);

// Returns the proof's coordinates in the order of Solidity's verifiers.
Matrix ethereum_coordinates_of(const Proof& proof);

}  // namespace zkgpu::io
