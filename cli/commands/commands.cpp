#include "cli/commands/commands.hpp"

#include <ranges>

namespace zkgpu::cli {
namespace {

std::string spell(const Setting& setting) {
  // This one is a key of a sponge's document.
  std::string name = setting.parameter == parameter::absorbed ? "\"absorb_idx\""
                                                              : fmt::format("--{}", setting.parameter.name);
  for (const Usage* usage : usages()) {
    for (const Option* option : usage->options()) {
      if (option->parameter() == setting.parameter) name = fmt::format("--{}", option->name);
    }
  }
  return setting.value.empty() ? name : fmt::format("{} {}", name, setting.value);
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      ntt_command(),           ring_mul_command(),       fri_fold_command(),  merkle_command(),
      grind_command(),         fri_prove_command(),      groth16_h_command(), msm_command(),
      groth16_prove_command(), groth16_verify_command(), permute_command(),   gen_command(),
      convert_command()};
  return all;
}

const std::vector<Tool>& tools() {
  static const std::vector<Tool> all{top_tool(), devices_tool(), run_tool(), check_tool()};
  return all;
}

const Command* find_command(std::string_view name) {
  const auto found =
      std::ranges::find(commands(), name, [](const Command& command) { return command.usage.name; });
  return found == commands().end() ? nullptr : &*found;
}

std::vector<const Usage*> usages() {
  std::vector<const Usage*> all;
  for (const Command& command : commands()) all.push_back(&command.usage);
  for (const Tool& tool : tools() | std::views::drop(1)) all.push_back(&tool.usage);
  return all;
}

Parser& parser() {
  static Parser instance(top_usage(), usages());
  return instance;
}

Options options_of_line(const Command& command, std::string_view line) {
  std::vector<std::string> words{std::string(command.usage.name)};
  for (const auto word : std::views::split(line, ' ')) words.emplace_back(word.begin(), word.end());
  return parser().parse(std::move(words));
}

std::string message_of(const Error& error) { return error.message(spell); }

}  // namespace zkgpu::cli
