// circom's circuits and witnesses, read where they are mapped.
#pragma once

#include "engine/io/matrix_reader.hpp"
#include "engine/ops/circuit.hpp"

namespace zkgpu::io {

R1cs read_r1cs(const Source& source);

// Reads a value for each wire, from a .wtns file or a list. A list obeys the format, form and excess.
Input read_witness(const Source& source, const Circuit& circuit, const ReadOptions& options = {});

}  // namespace zkgpu::io
