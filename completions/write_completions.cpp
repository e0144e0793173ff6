// Writes the completions for bash, zsh and fish into a folder, from the declarations of the commands and
// options.
#include <fcntl.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "cli/commands/commands.hpp"

namespace zkgpu::cli {
namespace {

constexpr std::string_view origin = "# `./dev completions` writes this file from the options' declarations.";

std::vector<const Usage*> all_usages() {
  std::vector<const Usage*> all = usages();
  all.push_back(&top_usage());
  return all;
}

std::string command_names() {
  std::vector<std::string_view> names;
  for (const Usage* usage : usages()) names.push_back(usage->name);
  return fmt::to_string(fmt::join(names, " "));
}

bool takes_file(const Option& option) {
  return option.syntax == Syntax::input_file || option.syntax == Syntax::output_file;
}

std::string values_of(const Option& option, const Usage& usage) {
  return fmt::to_string(
      fmt::join(option.choices.empty() ? option.traits.proposals : usage.choices_of(option), " "));
}

// Returns a help text up to its first aside, for use between single quotes.
std::string brief(std::string_view help, std::string_view apostrophe) {
  std::string text;
  for (const char letter : help.substr(0, std::min({help.find(" ("), help.find(';'), help.find(": ")}))) {
    if (letter == '[' || letter == ']') text += '\\';
    text += letter == '\'' ? apostrophe : std::string_view(&letter, 1);
  }
  return text;
}

// Returns the arms that say what follows each option of the command.
std::string bash_values(const Usage& usage) {
  std::map<std::string, std::vector<std::string>> patterns;
  for (const Option* option : usage.options()) {
    if (option->syntax == Syntax::flag) continue;
    const std::string action =
        takes_file(*option) ? "compopt -o default" : fmt::format("words='{}'", values_of(*option, usage));
    if (option->traits.letter != 0) patterns[action].push_back(fmt::format("-{}", option->traits.letter));
    patterns[action].push_back(fmt::format("--{}", option->name));
  }
  std::string arms;
  for (const auto& [action, names] : patterns)
    arms += fmt::format("        {}) {} ;;\n", fmt::join(names, " | "), action);
  return arms;
}

std::string bash() {
  std::string arms;
  for (const Usage* usage : all_usages()) {
    std::string names;
    for (const Option* option : usage->options())
      names += fmt::format("{}--{}", names.empty() ? "" : " ", option->name);
    const std::string_view operands = usage->name.empty()       ? "words=$commands"
                                      : usage->max_operands > 0 ? "compopt -o default"
                                                                : ":";
    arms += fmt::format(R"(    '{}')
      case $previous in
{}        *) if [[ $current == -* ]]; then words='{}'; else {}; fi ;;
      esac
      ;;
)",
                        usage->name, bash_values(*usage), names, operands);
  }
  return fmt::format(R"(# bash completion for zkgpu(1)
{}

_zkgpu() {{
  local commands='{}'
  local current=$2 previous=$3 command='' word words=''
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ -z $command && " $commands " == *" $word "* ]] && command=$word
  done

  # bash makes a word of the = in --field=babybear.
  if [[ ${{COMP_WORDS[COMP_CWORD]}} != = && $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi

  case $command in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}

complete -F _zkgpu zkgpu
)",
                     origin, command_names(), arms);
}

std::string zsh_option(const Option& option, const Usage& usage) {
  const bool is_flag = option.syntax == Syntax::flag;
  std::string value;
  if (!is_flag) {
    const std::string values = values_of(option, usage);
    const std::string words = values.empty() ? "" : fmt::format("({})", values);
    const std::string_view named_file = R"({compset -P 1 "*=" && _files})";
    value = fmt::format(":{}:{}", option.placeholder,
                        takes_file(option)                     ? "_files"
                        : option.syntax == Syntax::named_files ? named_file
                                                               : words);
  }
  const std::string rest = fmt::format("[{}]{}'", brief(option.help, "'\\''"), value);
  const std::string name = fmt::format("--{}{}", option.name, is_flag ? "" : "=");
  const char letter = option.traits.letter;
  if (letter == 0) return fmt::format("'{}{}{}", option.traits.repeats ? "*" : "", name, rest);
  const std::string rule = option.traits.repeats ? "*" : fmt::format("(-{} --{})", letter, option.name);
  return fmt::format("'{}'{{-{}{},{}}}'{}", rule, letter, is_flag ? "" : "+", name, rest);
}

std::string zsh_specs(const Usage& usage) {
  std::string specs;
  for (const Option* option : usage.options()) specs += fmt::format("    {}\n", zsh_option(*option, usage));
  if (usage.max_operands > 0) specs += "    '*:file:_files'\n";
  return specs;
}

std::string zsh() {
  std::string commands, arms;
  for (const Usage* usage : usages()) {
    commands += fmt::format("  '{}:{}'\n", usage->name, brief(usage->summary, "'\\''"));
    arms += fmt::format("  {}) specs=(\n{}  ) ;;\n", usage->name, zsh_specs(*usage));
  }
  return fmt::format(R"(#compdef zkgpu
{}

local curcontext=$curcontext state state_descr line
local -A opt_args
local -a commands=(
{})
local -a specs=(
{})

_arguments -C $specs '(-): :{{_describe command commands}}' '(-)*:: :->command' && return
[[ $state == command ]] || return

case $words[1] in
{}  *) return 1 ;;
esac
curcontext=${{curcontext%:*:*}}:zkgpu-$words[1]:
_arguments -S $specs
)",
                     origin, commands, zsh_specs(top_usage()), arms);
}

std::string fish() {
  std::string lines;
  using Offer = std::pair<const Option*, std::string>;  // with its values
  std::vector<Offer> offers;
  std::map<Offer, std::vector<std::string_view>> takers;
  for (const Usage* usage : all_usages()) {
    const std::string_view name = usage->name.empty() ? "none" : usage->name;
    if (usage->max_operands == 0) lines += fmt::format("__zkgpu_for {} -f\n", name);
    if (!usage->name.empty())
      lines += fmt::format("__zkgpu_for none -a {} -d '{}'\n", name, brief(usage->summary, "\\'"));
    for (const Option* option : usage->options()) {
      const Offer offer{option, values_of(*option, *usage)};
      if (takers[offer].empty()) offers.push_back(offer);
      takers[offer].push_back(name);
    }
  }
  for (const Offer& offer : offers) {
    const auto& [option, values] = offer;
    std::string rest = option->traits.letter == 0 ? "" : fmt::format(" -s {}", option->traits.letter);
    if (option->syntax != Syntax::flag)
      rest += takes_file(*option) || option->syntax == Syntax::named_files ? " -r -F" : " -x";
    if (!values.empty()) rest += fmt::format(" -a '{}'", values);
    lines += fmt::format("__zkgpu_for '{}' -l {}{} -d '{}'\n", fmt::join(takers[offer], " "), option->name,
                         rest, brief(option->help, "\\'"));
  }
  return fmt::format(R"(# fish completion for zkgpu(1)
{}

set -l commands {}

# Whether the line's command is among the arguments; "none" stands for no command yet.
function __zkgpu_in --inherit-variable commands
    for word in (commandline -opc) none
        if contains -- $word $commands none
            contains -- $word $argv
            return
        end
    end
end

# Takes a list of commands, then the arguments of `complete`.
function __zkgpu_for
    complete -c zkgpu -n "__zkgpu_in $argv[1]" $argv[2..]
end

{})",
                     origin, command_names(), lines);
}

}  // namespace
}  // namespace zkgpu::cli

int main(int argc, char** argv) {
  using namespace zkgpu::cli;
  if (argc != 2) return fmt::print(stderr, "usage: write_completions FOLDER\n"), 2;
  for (const auto& [name, text] :
       {std::pair{"zkgpu.bash", bash()}, {"_zkgpu", zsh()}, {"zkgpu.fish", fish()}}) {
    fmt::output_file(fmt::format("{}/{}", argv[1], name), fmt::file::WRONLY | fmt::file::CREATE | O_TRUNC)
        .print("{}", text);
  }
}
