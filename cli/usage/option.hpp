// Each option is declared once, as a typed constant, for the command line, jobs, help and completions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/parameter.hpp"
#include "engine/base/table.hpp"

namespace zkgpu::cli {

struct Option;

// How a value is written, which matters to a job and to a shell.
enum class Syntax {
  flag,
  word,
  list,        // its values are parted by commas
  lists,       // the option may be repeated, and each time gives a list of its own
  input_file,  // in a job it may also name an input or a step
  output_file,
  named_files,  // NAME=FILE
};

struct Traits {
  char letter = 0;
  Parameter parameter{};       // the engine's name for it, where that is another
  std::string_view job_key{};  // its key in a job, where its name is one of a step's own keys
  const Option* needs = nullptr;
  std::vector<const Option*> excludes{};  // in a command that has both
  bool replaces_operands = false;
  bool only_checks = false;  // with it, a step of a fixture is a case though nothing is expected of it
  bool command_line_only = false;
  // Where a job gives the option to all steps, a step of this command has to say whether it takes it.
  bool must_be_restated = false;
  bool repeats = false;                       // it may be given again, with another value
  bool stays_on_host = false;                 // with it, the command opens no device
  std::vector<std::string_view> proposals{};  // values for a shell to offer, among others that are allowed
  std::vector<std::pair<std::string_view, std::string_view>> aliases{};  // other names, each with its choice
};

// What a declaration opens with.
struct Label {
  std::string_view name;  // without its dashes
  std::string_view placeholder;
  std::string_view help;
};

struct Option : Label {
  Syntax syntax;
  Traits traits;
  std::function<void(std::string_view)> check = [](std::string_view) {};  // throws on a bad value
  std::vector<std::string_view> choices{};

  [[nodiscard]] std::string_view key() const { return traits.job_key.empty() ? name : traits.job_key; }
  [[nodiscard]] Parameter parameter() const {
    return traits.parameter.name.empty() ? Parameter{name} : traits.parameter;
  }
};

struct Flag : Option {};

template <class Value>
struct Typed : Option {
  Typed(const Label& label, Syntax own_syntax, Traits own_traits,
        std::function<Value(std::string_view)> reader)
      : Option{label, own_syntax, std::move(own_traits), reader}, read(std::move(reader)) {}

  std::function<Value(std::string_view)> read;
};

struct CountRange {
  uint64_t first;
  uint64_t last;
};

inline constexpr CountRange any_count{0, UINT64_MAX};

Flag flag(std::string_view name, std::string_view help, Traits traits = {});
Typed<std::string> word(const Label& label, Syntax syntax, Traits traits = {});
// A count is written as 1048576 or 2^20.
Typed<uint64_t> count(const Label& label, Traits traits = {}, CountRange allowed = any_count);
Typed<std::vector<uint64_t>> count_list(const Label& label, Traits traits = {},
                                        CountRange allowed = any_count);
// A range is 2^16..2^24, or a count alone.
Typed<CountRange> range(const Label& label, Traits traits = {});
// A size is a count, perhaps followed by K, M, G or T, which are binary however they are spelt (G, GB, GiB).
Typed<uint64_t> size_in_bytes(const Label& label, Traits traits = {});

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Value>
Typed<Value> choice(const Label& label, const Choices<Value>& choices, Traits traits = {}) {
  Typed<Value> option(label, Syntax::word, std::move(traits), [=](std::string_view name) {
    return std::ranges::find(choices, name, &Choices<Value>::value_type::first)->second;
  });
  for (const auto& entry : choices) option.choices.push_back(entry.first);
  return option;
}

// Makes a choice of each name in a table.
template <class Value>
Choices<Value> choices_in(const auto& table, const auto& value_of) {
  Choices<Value> choices;
  for (const std::string_view name : names_in(table))
    choices.emplace_back(name, std::invoke(value_of, *find_named(table, name)));
  return choices;
}

// Returns 2^20 for a large power of two, and otherwise decimal.
std::string count_text(uint64_t count);

}  // namespace zkgpu::cli
