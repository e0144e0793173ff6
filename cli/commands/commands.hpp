// Every command. Each has a file of its own in this folder, and a namespace for its options and its steps.
#pragma once

#include "cli/steps/command.hpp"
#include "cli/usage/parser.hpp"

namespace zkgpu::cli {

// A command that is no step of a job.
struct Tool {
  Usage usage;
  void (*run)(const Options&, Session&);
};

// clang-format off
namespace ntt_command { Command declare(); }
namespace ring_mul_command { Command declare(); }
namespace fri_fold_command { Command declare(); }
namespace fri_prove_command { Command declare(); }
namespace stark_quotient_command { Command declare(); }
namespace merkle_command { Command declare(); }
namespace grind_command { Command declare(); }
namespace groth16_h_command { Command declare(); }
namespace msm_command { Command declare(); }
namespace groth16_prove_command { Command declare(); }
namespace groth16_verify_command { Command declare(); }
namespace groth16_setup_command { Command declare(); }
namespace groth16_contribute_command { Command declare(); }
namespace groth16_audit_command { Command declare(); }
namespace groth16_export_command { Command declare(); }
namespace ptau_prepare_command { Command declare(); }
namespace permute_command { Command declare(); }
namespace gen_command { Command declare(); }
namespace convert_command { Command declare(); }

namespace devices_command { Tool declare(); }
namespace run_command { Tool declare(); }
namespace check_command { Tool declare(); }
// This is zkgpu with no command.
namespace top_command { Tool declare(); }
// clang-format on

const std::vector<Command>& commands();
// The first is the top one.
const std::vector<Tool>& tools();
// Returns null where there is none of that name.
const Command* find_command(std::string_view name);

// Returns those of the commands, and then of the tools that have a name.
std::vector<const Usage*> usages();
inline const Usage& top_usage() { return tools().front().usage; }

// Parses one of zkgpu's own lines, whose words are parted by single spaces.
Options options_of_line(const Command& command, std::string_view line);

// Returns the message with the engine's parameters spelt as options, or as a job's keys.
std::string message_of(const Error& error, bool is_in_job = false);

}  // namespace zkgpu::cli
