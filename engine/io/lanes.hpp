// Lists of Keccak's digests, whose words are any 64 bits.
#pragma once

#include "engine/io/matrix_reader.hpp"

namespace zkgpu::io {

// Returns a flat list, for digests of data over that field.
Input read_lanes(const Source& source, FieldId field);

}  // namespace zkgpu::io
