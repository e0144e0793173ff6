// Commands and their options as plain data, which the command line, jobs and help all follow.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace zkgpu::cli {

enum class ValueKind {
  flag,
  choice,    // one of `choices`, in any letter case
  count,     // 1048576 or 2^20
  counts,    // parted by commas; giving the option again adds to them
  range,     // a count, or two joined by ".."
  bytes,     // a count, perhaps with K, M or G
  element,   // read once the field is known
  elements,  // parted by commas; each time the option is given is a list of its own
  file,
  text,
  texts,  // one for each time the option is given
};

struct Option {
  std::string_view name;  // without its dashes
  ValueKind kind = ValueKind::flag;
  std::string_view placeholder;
  std::string_view help;
  std::vector<std::string_view> choices{};
  char letter = 0;

  [[nodiscard]] bool repeats() const {
    return kind == ValueKind::counts || kind == ValueKind::elements || kind == ValueKind::texts;
  }
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct Example {
  std::string_view purpose;
  std::string_view line;
};

struct Usage {
  std::string_view name;  // empty for zkgpu with no command
  std::string_view summary;
  std::vector<std::string_view> synopses;  // what follows the name
  size_t max_operands = 0;
  std::vector<OptionGroup> groups;
  std::vector<Example> examples;

  // As in "zkgpu ntt".
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::vector<const Option*> options() const;
  // Null where the command has no such option.
  [[nodiscard]] const Option* find(std::string_view option) const;
};

}  // namespace zkgpu::cli
