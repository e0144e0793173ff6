// snarkjs's Groth16 keys, read where they are mapped. Each reader touches only the sections that it needs.
#pragma once

#include "engine/data/groth16.hpp"
#include "engine/io/files/output.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::io {

KeyMatrices read_key_matrices(const Source& source);
VerifyingKey read_verifying_zkey(const Source& source);
ProvingKey read_proving_key(const Source& source);

void write_zkey(const ProvingKey& key, Output& output);
void write_wtns(const Matrix& witness, Output& output);

}  // namespace zkgpu::io
