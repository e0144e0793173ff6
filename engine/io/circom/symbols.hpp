// circom's .sym file, which names the signal of each wire.
#pragma once

#include <map>

#include "engine/data/circuit.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::io {

// Gives each wire in `names` the first name that the file has for it. Throws unless every line is well
// formed, and of that circuit.
void read_symbols(const Source& source, const Circuit& circuit, std::map<uint64_t, std::string>& names);

}  // namespace zkgpu::io
