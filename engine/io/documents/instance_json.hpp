// The file that holds an instance of Poseidon2.
#pragma once

#include "engine/io/matrices/matrix_reader.hpp"
#include "engine/math/poseidon2.hpp"

namespace zkgpu::io {

Poseidon2 read_instance(const Source& source, FieldId field, Excess excess = Excess::refuse);
std::string instance_json(const Poseidon2& instance);

// Returns the S-box's degree, the block, the diagonal and the round constants. Their SHA-256 is the
// instance's label.
Matrix instance_list(const Poseidon2& instance);

// Names the first of those in which two instances differ, as their files do.
std::optional<std::string> first_difference(const Poseidon2& instance, const Poseidon2& expected);

}  // namespace zkgpu::io
