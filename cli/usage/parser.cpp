#include "cli/usage/parser.hpp"

#include <CLI/CLI.hpp>
#include <ranges>

#include "cli/usage/shared_options.hpp"
#include "cli/usage/suggestion.hpp"

namespace zkgpu::cli {
namespace {

constexpr size_t line_width = 100, help_column = 28;

std::string wrapped(std::string text) {
  for (size_t start = 0; text.size() - start > line_width - help_column;) {
    const size_t space = text.rfind(' ', start + line_width - help_column);
    text.at(space) = '\n';
    start = space + 1;
  }
  return text;
}

// This is CLI11's own layout, but with our synopses, and a narrower column of commands.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(const Usage& usage) : usage_(usage) { column_width(help_column); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    std::string text = "\nUsage:\n";
    for (const std::string_view synopsis : usage_.synopses)
      text += fmt::format("  {} {}\n", usage_.title(), synopsis);
    return text;
  }

  // Later releases of CLI11 would wrap the description a second time.
  std::string make_option(const CLI::Option* option, bool /*is_positional*/) const override {
    const std::string indent(help_column, ' ');
    const std::string term = fmt::format("  {} {}", option->get_name(false, true), option->get_option_text());
    return fmt::format("{:{}}{}{}\n", term, help_column, term.size() < help_column ? "" : "\n" + indent,
                       CLI::detail::fix_newlines(indent, option->get_description()));
  }

  std::string make_subcommand(const CLI::App* command) const override {
    return fmt::format("  {:20}{}\n", command->get_name(), command->get_description());
  }

 private:
  const Usage& usage_;
};

void declare(CLI::App& app, const Usage& usage) {
  app.allow_extras()->set_help_flag();
  for (const OptionGroup& group : usage.groups) {
    for (const Option* option : group.options) {
      const char letter = option->traits.letter;
      const std::string names =
          fmt::format("{}--{}", letter == 0 ? "" : fmt::format("-{},", letter), option->name);
      const std::vector<std::string_view>& choices = usage.choices_of(*option);
      (option->syntax == Syntax::flag ? app.add_flag(names)->disable_flag_override()
                                      : app.add_option(names)->take_all())
          ->description(wrapped(
              fmt::format("{}{}{}", option->help, choices.empty() ? "" : ": ", alternatives(choices))))
          ->option_text(std::string(option->placeholder))
          ->group(std::string(group.title));
    }
  }
}

bool looks_like_option(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

// Returns the command that does what snarkjs does under those two words, or nothing.
std::string counterpart(std::string_view first, std::string_view second,
                        std::span<const std::string_view> names) {
  const std::map<std::string, std::string> renamed{
      {"zkey-new", "groth16-setup"},         {"zkey-contribute", "groth16-contribute"},
      {"zkey-beacon", "groth16-contribute"}, {"zkey-verify", "groth16-audit"},
      {"zkey-export", "groth16-export"},     {"powersoftau-prepare", "ptau-prepare"}};
  const std::string joined = fmt::format("{}-{}", first, second);
  if (renamed.contains(joined)) return renamed.at(joined);
  return std::ranges::count(names, joined) > 0 ? joined : "";
}

// Takes the command's name out of the words. Options may come before it, and their values are no commands.
const Usage& take_command(std::vector<std::string>& words, const Usage& top,
                          std::span<const Usage* const> commands) {
  std::set<std::string> with_values;
  std::vector<std::string_view> names;
  for (const Usage* command : commands) {
    names.push_back(command->name);
    for (const Option* option : command->options()) {
      if (option->syntax != Syntax::flag)
        with_values.insert({fmt::format("--{}", option->name), {'-', option->traits.letter}});
    }
  }
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word != words.begin() && with_values.contains(word[-1])) continue;
    if (*word == "help") *word = "--help";
    if (looks_like_option(*word)) continue;
    const auto command = std::ranges::find(commands, *word, &Usage::name);
    if (command == commands.end()) {
      if (const std::string own = counterpart(*word, word + 1 == words.end() ? "" : word[1], names);
          !own.empty())
        throw bad_input("{} is not a command; here it is one word: zkgpu {}", quote(*word + " " + word[1]),
                        own);
      throw bad_input("{} is not a command; {}", quote(*word), suggestion(*word, names));
    }
    words.erase(word);
    return **command;
  }
  return top;  // NOLINT(bugprone-return-const-ref-from-parameter): usages are static
}

}  // namespace

Options parse_command_line(std::vector<std::string> words, const Usage& top,
                           std::span<const Usage* const> commands) {
  const Usage& usage = take_command(words, top, commands);
  // CLI11 would give "--output=" the next word as its value.
  for (const std::string& word : std::ranges::subrange(words.begin(), std::ranges::find(words, "--"))) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw bad_input("{} needs a value", escape(word));
  }
  CLI::App app;
  declare(app, usage);
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw bad_input("{}", error.what()).remedy(fmt::format("see {} --help", usage.title()));
  }
  Options options(usage);
  const bool wants_help = app.count("--help") > 0;
  for (const Option* option : wants_help ? std::vector<const Option*>{&option::help} : usage.options()) {
    for (const std::string& text : app.get_option(fmt::format("--{}", option->name))->results()) {
      // Later releases of CLI11 take doubled brackets for an escape, and would change the name of a file.
      const auto is_source = [&](const std::string& word) { return word.ends_with(text); };
      if (option->syntax != Syntax::flag && std::ranges::none_of(words, is_source))
        throw bad_input(
            "the value of --{} would be read as {}; write it in another way, such as with ./ before a file",
            option->name, quote(text));
      options.add(*option, option->syntax == Syntax::flag || text.starts_with("--") ? "" : text);
    }
  }
  if (wants_help) return options;
  for (bool options_ended = false; const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(options_ended, true)) continue;
    if (!options_ended && looks_like_option(word)) std::ignore = usage.named(word.substr(0, word.find('=')));
    options.add_operand(word);
  }
  options.check_rules();
  return options;
}

std::string help_text(const Usage& usage, std::span<const Usage* const> subcommands) {
  CLI::App app{std::string(usage.summary)};
  declare(app, usage);
  for (const Usage* command : subcommands)
    app.add_subcommand(std::string(command->name), std::string(command->summary))->group("Commands");
  const std::string options = HelpFormatter(usage).make_help(&app, usage.title(), CLI::AppFormatMode::Normal);
  std::string text = fmt::format("{}\n\nExamples:\n", trim(options, "\n"));
  for (const Example& example : usage.examples)
    text += fmt::format("  # {}\n  {}\n\n", example.purpose,
                        CLI::detail::fix_newlines("  ", std::string(example.lines)));
  return text + fmt::format("The manual: man zkgpu{}{}\n", usage.name.empty() ? "" : "-", usage.name);
}

}  // namespace zkgpu::cli
