// Single numbers, as a command line or a job gives them. `place` opens the message, as in "--shift".
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/io/form.hpp"

namespace zkgpu::io {

// A decimal or 0x integer; -x is p - x.
Element parse_element(std::string_view text, FieldId field, std::string_view place,
                      Excess excess = Excess::refuse);

// A decimal or 0x integer, or 2^k, below 2^64.
uint64_t parse_count(std::string_view text, std::string_view place);

// "1,2,3" or "[1, 2, 3]" in pieces, for either function above. Throws where one is empty.
std::vector<std::string_view> split_list(std::string_view text, std::string_view place);

}  // namespace zkgpu::io
