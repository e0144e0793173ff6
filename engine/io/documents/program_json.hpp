// The file of a constraint program, which zkgpu-stark-quotient(1) defines.
#pragma once

#include "engine/data/constraint_program.hpp"
#include "engine/io/files/source.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

ConstraintProgram read_program(const Source& source, Excess excess = Excess::refuse);

}  // namespace zkgpu::io
