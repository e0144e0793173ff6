// Every command. Each has a file of its own in this folder.
#pragma once

#include <string_view>
#include <vector>

#include "cli/task/command.hpp"

namespace zkgpu::cli {

Command ntt_command();
Command ring_mul_command();
Command fri_fold_command();
Command merkle_command();
Command grind_command();
Command groth16_h_command();
Command permute_command();
Command gen_command();
Command convert_command();

// A command that is no step of a job.
struct Tool {
  Usage usage;
  void (*run)(const Options&, Session&);
};

Tool devices_tool();
Tool run_tool();
Tool check_tool();

const std::vector<Command>& commands();
const std::vector<Tool>& tools();
// Null where there is none of that name.
const Command* find_command(std::string_view name);

// Of the commands and then the tools.
std::vector<const Usage*> usages();
// Of zkgpu with no command.
const Usage& top_usage();

// One of zkgpu's own command lines, whose words are parted by single spaces.
Options options_of_line(std::string_view line);

}  // namespace zkgpu::cli
