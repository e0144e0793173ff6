// CLI11 parses a command line and writes its help, both from the options' declarations.
#pragma once

#include "cli/usage/options.hpp"

namespace zkgpu::cli {

// `words` follow the program's name. Those that name none of `commands` are read under `top`. Where they ask
// for help, the options hold that alone.
Options parse_command_line(std::vector<std::string> words, const Usage& top,
                           std::span<const Usage* const> commands);

std::string help_text(const Usage& usage, std::span<const Usage* const> subcommands = {});

}  // namespace zkgpu::cli
