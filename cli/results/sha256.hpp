#pragma once

#include <string>

#include "engine/io/matrices/format.hpp"
#include "engine/math/form.hpp"
#include "engine/runner/data.hpp"

namespace zkgpu::cli {

// Hashes the bin file that holds the data in that form, and returns lower-case hex.
std::string sha256(const Data& data, Form form, io::Endian endian = io::Endian::little);

}  // namespace zkgpu::cli
