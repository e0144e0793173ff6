#include "cli/usage/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>

#include "cli/usage/suggestion.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

bool looks_like_option(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

bool is_followed_by_value(std::string_view word, std::span<const Usage* const> commands) {
  return std::ranges::any_of(commands, [&](const Usage* usage) {
    return std::ranges::any_of(usage->options(), [&](const Option* option) {
      const bool named =
          word == fmt::format("--{}", option->name) || word == fmt::format("-{}", option->letter);
      return named && option->kind != ValueKind::flag;
    });
  });
}

// Removes the command's name, which may follow options, from the words. Null where there is none.
const Usage* take_command(std::vector<std::string>& words, std::span<const Usage* const> commands) {
  size_t place = 0;
  while (place < words.size() && looks_like_option(words[place])) {
    place += is_followed_by_value(words[place], commands) ? 2U : 1U;
  }
  if (place >= words.size()) return nullptr;
  const std::string name = words[place];
  words.erase(words.begin() + static_cast<ptrdiff_t>(place));
  if (name == "help") {
    words.insert(words.begin(), "--help");
    return take_command(words, commands);
  }

  std::vector<std::string_view> names;
  for (const Usage* usage : commands) {
    if (usage->name == name) return usage;
    names.push_back(usage->name);
  }
  throw bad_input("{} is not a command; {}", io::quote(name), suggestion(name, names));
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  const std::string names = option.letter == 0 ? fmt::format("--{}", option.name)
                                               : fmt::format("-{},--{}", option.letter, option.name);
  if (option.kind == ValueKind::flag) return app.add_flag(names)->disable_flag_override();
  return app.add_option(names)->take_all();
}

// CLI11 would take the next word for the missing value of "--output=" or "-o --verify".
void refuse_missing_values(std::span<const std::string> words, std::span<const Usage* const> commands) {
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string_view word = words[i];
    const bool is_emptied =
        word.ends_with('=') && is_followed_by_value(word.substr(0, word.size() - 1), commands);
    const bool is_last = i + 1 == words.size() || words[i + 1].starts_with("--");
    if (is_emptied || (is_last && is_followed_by_value(word, commands)))
      throw bad_input("{} needs a value", word);
  }
}

// What CLI11 did not recognise is an operand or a mistake.
void add_operands(Options& options, const std::vector<std::string>& rest) {
  bool options_ended = false;
  for (const std::string& word : rest) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (!options_ended && looks_like_option(word)) {
      const std::string name = word.substr(0, word.find('='));
      option_named(options.usage(), name.starts_with("--") ? name.substr(2) : name);
    } else {
      options.add_operand(word);
    }
  }
}

}  // namespace

Options parse_command_line(std::vector<std::string> words, const Usage& top,
                           std::span<const Usage* const> commands) {
  const Usage* command = take_command(words, commands);
  Options options(command != nullptr ? *command : top);

  refuse_missing_values(words, std::array{&options.usage()});

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<const Option*, const CLI::Option*>> declared;
  for (const Option* option : options.usage().options()) declared.emplace_back(option, declare(app, *option));
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    if (message.ends_with("override"))
      throw bad_input("--{} takes no value", message.substr(0, message.find(' ')));
    throw bad_input("{}", message);
  }

  if (app.count("--help") > 0) {
    options.add("help");
    return options;
  }
  add_operands(options, app.remaining());
  for (const auto& [option, parsed] : declared) {
    for (const std::string& value : parsed->results())
      options.add(option->name, option->kind == ValueKind::flag ? "" : value);
  }
  return options;
}

}  // namespace zkgpu::cli
