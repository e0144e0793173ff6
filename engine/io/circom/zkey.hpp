// snarkjs's Groth16 keys, read where they are mapped. Each reader touches only the sections that it needs.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::io {

KeyMatrices read_key_matrices(const Source& source);
VerifyingKey read_verifying_zkey(const Source& source);
ProvingKey read_proving_key(const Source& source);
// This also reads the contributions, and leaves all the points for the caller to test.
CeremonyKey read_ceremony_key(const Source& source);

// The parameters of a contribution are in this order, and each opens with its tag.
inline constexpr uint8_t name_tag = 1, iterations_tag = 2, beacon_tag = 3;

}  // namespace zkgpu::io
