// Every command. Each has a file of its own in this folder.
#pragma once

#include "cli/steps/command.hpp"
#include "cli/usage/parser.hpp"

namespace zkgpu::cli {

// A command that is no step of a job.
struct Tool {
  Usage usage;
  void (*run)(const Options&, Session&);
};

Command ntt_command();
Command ring_mul_command();
Command fri_fold_command();
Command fri_prove_command();
Command merkle_command();
Command grind_command();
Command groth16_h_command();
Command msm_command();
Command groth16_prove_command();
Command groth16_verify_command();
Command permute_command();
Command gen_command();
Command convert_command();

Tool devices_tool();
Tool run_tool();
Tool check_tool();
// This is zkgpu with no command.
Tool top_tool();

const std::vector<Command>& commands();
// The first is the top one.
const std::vector<Tool>& tools();
// Returns null where there is none of that name.
const Command* find_command(std::string_view name);

// Returns those of the commands, and then of the tools that have a name.
std::vector<const Usage*> usages();
inline const Usage& top_usage() { return tools().front().usage; }

Parser& parser();
// Parses one of zkgpu's own lines, whose words are parted by single spaces.
Options options_of_line(const Command& command, std::string_view line);

// Returns the message with the engine's parameters spelt as options, or as a job's keys.
std::string message_of(const Error& error, bool is_in_job = false);

}  // namespace zkgpu::cli
