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

// CLI11's own layout, but with the synopses and the examples, and without the rules between options.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(const Usage& usage) : usage_(usage) { column_width(help_column); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    std::string text = "\nUsage:\n";
    for (const std::string_view synopsis : usage_.synopses)
      text += fmt::format("  {} {}\n", usage_.title(), synopsis);
    return text;
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return " " + option->get_option_text();
  }

  std::string make_subcommand(const CLI::App* command) const override {
    return fmt::format("  {:16}{}\n", command->get_name(), command->get_description());
  }

  [[nodiscard]] std::string examples() const {
    std::string text = "\n\nExamples:\n";
    for (const Example& example : usage_.examples) {
      text += fmt::format("  # {}\n", example.purpose);
      for (const auto line : std::views::split(example.lines, '\n'))
        text += fmt::format("  {}\n", std::string_view(line.begin(), line.end()));
      text += "\n";
    }
    return text + fmt::format("The manual: man zkgpu{}{}\n", usage_.name.empty() ? "" : "-", usage_.name);
  }

 private:
  const Usage& usage_;
};

bool looks_like_option(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

const Option* option_spelt(std::string_view word, const Usage& usage) {
  if (word.starts_with("--")) return usage.find(word.substr(2));
  if (word.size() != 2 || word[0] != '-') return nullptr;
  const std::vector<const Option*> all = usage.options();
  const auto found =
      std::ranges::find(all, word[1], [](const Option* option) { return option->traits.letter; });
  return found == all.end() ? nullptr : *found;
}

bool takes_value(const Option* option) { return option != nullptr && option->syntax != Syntax::flag; }

// CLI11 would give "--output=" or "-o --verify" the next word as its value, and let a flag have one.
void check_values(std::span<const std::string> words, const Usage& usage) {
  for (size_t i = 0; i < words.size(); ++i) {
    const size_t equals = words[i].find('=');
    const Option* option = option_spelt(words[i].substr(0, equals), usage);
    const bool is_last = i + 1 == words.size() || words[i + 1].starts_with("--");
    if (takes_value(option) && (equals == std::string::npos ? is_last : equals + 1 == words[i].size())) {
      throw bad_input("needs a value").about(option->parameter());
    }
    if (option != nullptr && !takes_value(option) && equals != std::string::npos &&
        words[i].substr(equals) != "=true" && equals + 1 < words[i].size()) {
      throw bad_input("takes no value").about(option->parameter());
    }
  }
}

}  // namespace

struct Parser::State {
  const Usage& top;
  std::vector<const Usage*> commands;
  CLI::App root{std::string(top.summary), "zkgpu"};
  std::map<const Usage*, CLI::App*> declared{};
  std::optional<Options> options{};  // being filled in

  // A command's options are declared when it is first named, which keeps the start of a process short.
  CLI::App& app_for(const Usage& usage) {
    CLI::App*& app = declared[&usage];
    if (app != nullptr) return *app;
    app = &usage == &top ? &root : root.get_subcommand(std::string(usage.name));
    app->formatter(std::make_shared<HelpFormatter>(usage));
    std::map<const Option*, CLI::Option*> made;
    for (const OptionGroup& group : usage.groups) {
      for (const Option* option : group.options)
        made[option] = declare(*app, *option, usage.choices_of(*option))->group(std::string(group.title));
    }
    for (const auto& [option, own] : made) {
      if (option->traits.needs != nullptr) own->needs(made.at(option->traits.needs));
      for (const Option* other : option->traits.excludes) {
        if (made.contains(other)) own->excludes(made.at(other));
      }
    }
    return *app;
  }

  CLI::Option* declare(CLI::App& app, const Option& option, std::span<const std::string_view> choices) {
    const char letter = option.traits.letter;
    const std::string names =
        fmt::format("{}--{}", letter == 0 ? "" : fmt::format("-{},", letter), option.name);
    const std::string help =
        wrapped(fmt::format("{}{}{}", option.help, choices.empty() ? "" : ": ", alternatives(choices)));
    if (&option == &option::help) return app.set_help_flag(names, help);
    CLI::Option* made =
        option.syntax == Syntax::flag ? app.add_flag(names) : app.add_option(names)->take_all();
    return made->description(help)
        ->option_text(std::string(option.placeholder))
        ->each([this, &app, &option](const std::string& text) {
          if (app.get_help_ptr()->empty()) options->add(option, option.syntax == Syntax::flag ? "" : text);
        });
  }

  // CLI11 wants the command's name first, where users may put it after options.
  const Usage& bring_command_forward(std::vector<std::string>& words) const {
    const auto is_followed_by_value = [&](const std::string& word) {
      return std::ranges::any_of(commands,
                                 [&](const Usage* usage) { return takes_value(option_spelt(word, *usage)); });
    };
    for (size_t place = 0; place < words.size(); ++place) {
      std::string& word = words[place];
      if (word == "help") word = "--help";
      if (looks_like_option(word)) {
        if (is_followed_by_value(word)) ++place;
        continue;
      }
      const auto command = std::ranges::find(commands, word, &Usage::name);
      if (command == commands.end()) {
        std::vector<std::string_view> names;
        for (const Usage* usage : commands) names.push_back(usage->name);
        throw bad_input("{} is not a command; {}", quote(word), suggestion(word, names));
      }
      const auto name = words.begin() + static_cast<ptrdiff_t>(place);
      std::rotate(words.begin(), name, name + 1);
      return **command;
    }
    return top;
  }
};

Parser::Parser(const Usage& top, std::vector<const Usage*> commands)
    : state_(new State{top, std::move(commands)}) {
  CLI::App& root = state_->root;
  root.set_help_flag();
  root.allow_extras()->require_subcommand(0, 1);
  for (const Usage* command : state_->commands) {
    root.add_subcommand(std::string(command->name), std::string(command->summary))->group("Commands");
  }
}

Parser::~Parser() = default;

Options Parser::parse(std::vector<std::string> words) {
  const Usage& usage = state_->bring_command_forward(words);
  const auto dashes = std::ranges::find(words, "--");
  const std::vector<std::string> plain_operands(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());
  check_values(words, usage);
  std::ranges::replace(words, "++", "./++");  // which CLI11 takes for the end of a command

  const CLI::App& app = state_->app_for(usage);
  Options& options = state_->options.emplace(usage);
  try {
    state_->root.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    options.add(option::help, "");
    return options;
  } catch (const CLI::ParseError& error) {
    throw bad_input("{}", error.what()).remedy(fmt::format("see {} --help", usage.title()));
  }
  for (const std::string& word : app.remaining()) {
    if (looks_like_option(word)) std::ignore = usage.named(word.substr(0, word.find('=')));
    options.add_operand(word);
  }
  for (const std::string& operand : plain_operands) options.add_operand(operand);
  return std::move(options);
}

std::string Parser::help(const Usage& usage) {
  const CLI::App& app = state_->app_for(usage);
  const HelpFormatter formatter(usage);
  return std::string(trim(formatter.make_help(&app, usage.title(), CLI::AppFormatMode::Normal), "\n")) +
         formatter.examples();
}

}  // namespace zkgpu::cli
