// circom's circuits and witnesses, read where they are mapped.
#pragma once

#include "engine/data/circuit.hpp"
#include "engine/io/matrices/matrix_reader.hpp"

namespace zkgpu::io {

// Reads a .r1cs file, or its export by snarkjs as JSON.
R1cs read_r1cs(const Source& source);
R1cs read_r1cs_json(const Source& source);

// Reads a value for each wire, from a .wtns file or a list. A list obeys all options but those of shape.
Matrix read_witness(const Source& source, const Circuit& circuit, ReadOptions options = {});

}  // namespace zkgpu::io
