#include "cli/commands/commands.hpp"

#include <ranges>

namespace zkgpu::cli {
namespace {

std::string spell(bool is_in_job, const Setting& setting) {
  const Option* named = nullptr;
  for (const Usage* usage : usages()) {
    for (const Option* option : usage->options()) {
      if (option->parameter() == setting.parameter) named = option;
    }
  }
  if (named != nullptr)
    return spelt(*named, setting.value, is_in_job && std::ranges::count(option::running.options, named) == 0);
  // This one is a key of a sponge's document.
  const std::string_view name =
      setting.parameter == parameter::absorbed ? "\"absorb_idx\"" : setting.parameter.name;
  return fmt::format("{}{}{}", name, setting.value.empty() ? "" : " ", setting.value);
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> all{ntt_command::declare(),
                                        ring_mul_command::declare(),
                                        fri_fold_command::declare(),
                                        merkle_command::declare(),
                                        grind_command::declare(),
                                        fri_prove_command::declare(),
                                        stark_quotient_command::declare(),
                                        groth16_h_command::declare(),
                                        msm_command::declare(),
                                        groth16_prove_command::declare(),
                                        groth16_verify_command::declare(),
                                        groth16_setup_command::declare(),
                                        groth16_contribute_command::declare(),
                                        groth16_audit_command::declare(),
                                        groth16_export_command::declare(),
                                        ptau_prepare_command::declare(),
                                        permute_command::declare(),
                                        gen_command::declare(),
                                        convert_command::declare()};
  return all;
}

const std::vector<Tool>& tools() {
  static const std::vector<Tool> all{top_command::declare(), devices_command::declare(),
                                     run_command::declare(), check_command::declare()};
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

Options options_of_line(const Command& command, std::string_view line) {
  std::vector<std::string> words{std::string(command.usage.name)};
  for (const auto word : std::views::split(line, ' ')) words.emplace_back(word.begin(), word.end());
  return parse_command_line(std::move(words), top_usage(), usages());
}

std::string message_of(const Error& error, bool is_in_job) {
  return error.message(std::bind_front(spell, is_in_job));
}

}  // namespace zkgpu::cli
