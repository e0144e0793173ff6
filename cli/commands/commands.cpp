#include "cli/commands/commands.hpp"

#include <algorithm>
#include <ranges>

#include "cli/usage/command_line.hpp"
#include "cli/usage/shared_options.hpp"

namespace zkgpu::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{ntt_command(),     ring_mul_command(), fri_fold_command(),
                                        merkle_command(),  grind_command(),    groth16_h_command(),
                                        permute_command(), gen_command(),      convert_command()};
  return all;
}

const std::vector<Tool>& tools() {
  static const std::vector<Tool> all{devices_tool(), run_tool(), check_tool()};
  return all;
}

const Command* find_command(std::string_view name) {
  const auto found =
      std::ranges::find_if(commands(), [&](const Command& command) { return command.usage.name == name; });
  return found == commands().end() ? nullptr : &*found;
}

std::vector<const Usage*> usages() {
  std::vector<const Usage*> all;
  for (const Command& command : commands()) all.push_back(&command.usage);
  for (const Tool& tool : tools()) all.push_back(&tool.usage);
  return all;
}

const Usage& top_usage() {
  static const Usage usage{
      .name = "",
      .summary = "zkgpu runs zero-knowledge proving kernels on any GPU, bit-exact with real provers.",
      .synopses = {"COMMAND [OPTIONS] [FILE...]", "COMMAND --help", "--bench [OPTIONS]"},
      .groups = {{"Survey",
                  {{"bench", ValueKind::flag, "", "Verify and time every kernel, in about a minute"},
                   report_format_option()}},
                 shared_group("Running",
                              {"no-verify", "device", "max-memory", "verbose", "quiet", "help", "version"})},
      .examples = {{"Transform a polynomial, and compare with the CPU reference",
                    "zkgpu ntt --field goldilocks poly.json --verify"},
                   {"Qualify this machine's device", "zkgpu check"},
                   {"Time every kernel", "zkgpu --bench"}}};
  return usage;
}

Options options_of_line(std::string_view line) {
  std::vector<std::string> words;
  for (const auto word : std::views::split(line, ' ')) words.emplace_back(word.begin(), word.end());
  return parse_command_line(std::move(words), top_usage(), usages());
}

}  // namespace zkgpu::cli
