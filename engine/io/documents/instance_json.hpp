// The file that holds an instance of Poseidon2.
#pragma once

#include "engine/io/matrices/matrix_reader.hpp"
#include "engine/math/poseidon2.hpp"

namespace zkgpu::io {

Poseidon2 read_instance(const Source& source, FieldId field, Excess excess = Excess::refuse);
std::string instance_json(const Poseidon2& instance);

// Returns the S-box's degree, the block, the diagonal and the round constants, whose SHA-256 is the label.
Matrix instance_list(const Poseidon2& instance);
// Returns where each of those stands in the file, such as "partial[3]".
std::vector<std::string> instance_places(const Poseidon2& instance);

}  // namespace zkgpu::io
