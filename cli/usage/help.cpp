#include "cli/usage/help.hpp"

#include <fmt/core.h>

#include "cli/usage/suggestion.hpp"

namespace zkgpu::cli {
namespace {

constexpr size_t line_width = 100;

// `text` from column `indent` of the current line on, broken at spaces.
std::string wrapped(std::string_view text, size_t indent) {
  std::string lines;
  while (indent + text.size() > line_width) {
    const size_t space = text.rfind(' ', line_width - indent);
    if (space == std::string_view::npos) break;
    lines += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
    text.remove_prefix(space + 1);
  }
  return fmt::format("{}{}\n", lines, text);
}

std::string option_line(const Option& option) {
  constexpr size_t help_column = 30;
  const std::string letter = option.letter == 0 ? "" : fmt::format("-{},", option.letter);
  const std::string left = fmt::format("  {:3} --{} {}", letter, option.name, option.placeholder);
  const std::string help = option.choices.empty()
                               ? std::string(option.help)
                               : fmt::format("{}: {}", option.help, alternatives(option.choices));
  return fmt::format("{:{}}{}", left, help_column, wrapped(help, help_column));
}

}  // namespace

std::string help_text(const Usage& usage, std::span<const Usage* const> commands) {
  std::string text = wrapped(usage.summary, 0) + "\nUsage:\n";
  for (const std::string_view synopsis : usage.synopses)
    text += fmt::format("  {} {}\n", usage.title(), synopsis);

  if (!commands.empty()) text += "\nCommands:\n";
  for (const Usage* command : commands)
    text += fmt::format("  {:11}{}", command->name, wrapped(command->summary, 13));

  for (const OptionGroup& group : usage.groups) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) text += option_line(option);
  }

  text += "\nExamples:\n";
  for (const Example& example : usage.examples)
    text += fmt::format("  # {}\n  {}\n\n", example.purpose, example.line);
  return text + fmt::format("The manual: man zkgpu{}{}\n", usage.name.empty() ? "" : "-", usage.name);
}

}  // namespace zkgpu::cli
