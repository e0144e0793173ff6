#pragma once

#include <span>
#include <string>

#include "cli/usage/option.hpp"

namespace zkgpu::cli {

// `commands` are listed after the synopses.
std::string help_text(const Usage& usage, std::span<const Usage* const> commands = {});

}  // namespace zkgpu::cli
