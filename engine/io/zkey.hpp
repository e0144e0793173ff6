// snarkjs's Groth16 keys, read where they are mapped. Each reader touches only the sections that it needs.
#pragma once

#include "engine/io/output.hpp"
#include "engine/io/source.hpp"
#include "engine/ops/groth16.hpp"

namespace zkgpu::io {

KeyMatrices read_key_matrices(const Source& source);
VerifyingKey read_verifying_zkey(const Source& source);
ProvingKey read_proving_key(const Source& source);

void write_zkey(const ProvingKey& key, Output& output);
void write_wtns(const Matrix& witness, Output& output);

}  // namespace zkgpu::io
