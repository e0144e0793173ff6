#pragma once

#include <string>

#include "engine/io/form.hpp"
#include "engine/runner/data.hpp"

namespace zkgpu::cli {

// Of the bin file that holds the data in that form, in lower-case hex.
std::string sha256(const Data& data, io::Form form);

}  // namespace zkgpu::cli
