// A command's usage, and what it was given under it.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "cli/usage/option.hpp"
#include "engine/base/error.hpp"
#include "engine/math/field.hpp"

namespace zkgpu::cli {

struct OptionGroup {
  std::string_view title;
  std::vector<const Option*> options;
};

struct Example {
  std::string_view purpose;
  std::string_view lines;  // which run as they stand, in an empty folder
};

// The choices of a shared option that a command has a use for.
struct Narrowing {
  const Option* option;
  std::vector<std::string_view> choices;
};

struct Usage {
  std::string_view name;  // empty for zkgpu with no command
  std::string_view summary;
  std::vector<std::string_view> synopses;  // what follows the name
  size_t max_operands = 0;
  size_t needed_operands = std::min<size_t>(max_operands, 2);  // where there is no standard input to stand in
  std::vector<OptionGroup> groups;
  std::vector<Narrowing> narrowings{};
  std::vector<Example> examples;

  [[nodiscard]] std::string title() const { return name.empty() ? "zkgpu" : fmt::format("zkgpu {}", name); }
  [[nodiscard]] std::vector<const Option*> options() const;
  [[nodiscard]] bool takes(const Option& option) const;
  [[nodiscard]] const std::vector<std::string_view>& choices_of(const Option& option) const;
  // These two return null where there is no such option.
  [[nodiscard]] const Option* find(std::string_view option) const;
  [[nodiscard]] const Option* find_key(std::string_view job_key) const;
  // This throws instead, and suggests what may have been meant.
  [[nodiscard]] const Option& named(std::string_view option) const;
  // The command must have an option for the parameter.
  [[nodiscard]] const Option& option_for(Parameter parameter) const;
};

// Returns "--size 8" or "--coset", or as a job has them "size: 8" or "coset: true".
std::string spelt(const Option& option, std::string_view value, bool is_in_job);

// The options and operands of one command, from a command line or a job.
class Options {
 public:
  explicit Options(const Usage& usage) : usage_(&usage) {}

  // A flag takes an empty value.
  void add(const Option& option, std::string_view text);
  void replace(const Option& option, std::string_view text);
  void add_operand(std::string operand);
  // `defaults` are the names of the options that the job gives all its steps.
  void set_in_job(std::vector<std::string> defaults) { job_defaults_ = std::move(defaults); }

  // Messages spell options as their reader has to write them.
  [[nodiscard]] bool is_in_job() const { return job_defaults_.has_value(); }
  [[nodiscard]] std::string name_of(const Option& option) const {
    return is_in_job() ? std::string(option.key()) : fmt::format("--{}", option.name);
  }
  [[nodiscard]] std::string spelt(const Option& option, std::string_view value = "") const {
    return cli::spelt(option, value, is_in_job());
  }

  // These two return the advice to do without the option, and to add or drop a flag, whichever is a change.
  [[nodiscard]] std::string toggling(const Flag& flag) const {
    return has(flag) ? dropping(flag) : "add " + spelt(flag);
  }
  [[nodiscard]] std::string dropping(const Option& option) const;

  [[nodiscard]] const Usage& usage() const { return *usage_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  // Returns all as it would be typed after the command's name.
  [[nodiscard]] std::vector<std::string> words() const;

  [[nodiscard]] bool has(const Option& option) const { return given_.contains(&option); }
  [[nodiscard]] bool has_any(bool Traits::*trait) const;
  // Returns the values as they were written. The first function needs the option to have one.
  [[nodiscard]] const std::string& text(const Option& option) const { return given_.at(&option).front(); }
  [[nodiscard]] std::span<const std::string> texts(const Option& option) const;

  bool operator[](const Flag& option) const { return has(option); }
  template <class Value>
  std::optional<Value> operator[](const Typed<Value>& option) const {
    return has(option) ? std::optional(option.read(text(option))) : std::nullopt;
  }
  // Returns the counts of all the times that the option is given.
  [[nodiscard]] std::vector<uint64_t> joined(const Typed<std::vector<uint64_t>>& option) const;
  // An element can be read only once its field is known. A list is that of one time that the option is given.
  [[nodiscard]] std::optional<Element> element(const Option& option, FieldId field) const;
  [[nodiscard]] std::optional<std::vector<Element>> elements(const Option& option, FieldId field,
                                                             size_t time = 0) const;

  // Throws where an option lacks the one that it needs, or stands beside one that it excludes.
  void check_rules() const;
  // These two throw where a rule is broken that holds only at times.
  void require(const Option& option, std::string_view purpose) const;
  void forbid(const Option& option, std::string_view reason) const;

 private:
  const Usage* usage_;
  std::optional<std::vector<std::string>> job_defaults_;
  std::map<const Option*, std::vector<std::string>> given_;
  std::vector<std::string> operands_;
};

}  // namespace zkgpu::cli
