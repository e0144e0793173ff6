#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/usage/options.hpp"

namespace zkgpu::cli {

// `words` follow the program's name. They name one of `commands`, or none and are then read under `top`.
Options parse_command_line(std::vector<std::string> words, const Usage& top,
                           std::span<const Usage* const> commands);

}  // namespace zkgpu::cli
