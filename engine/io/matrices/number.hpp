// Single numbers, as a command line, a job or a document gives them. An error opens with the text at fault.
#pragma once

#include <string_view>
#include <vector>

#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

// Reads a decimal or 0x integer, or 2^k, below 2^64.
uint64_t parse_count(std::string_view text);

// Cuts "1,2,3" or "[1, 2, 3]" into pieces for parse_count or an ElementScanner. Throws where one is empty.
std::vector<std::string_view> split_list(std::string_view text);

}  // namespace zkgpu::io
