#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/usage/counts.hpp"
#include "cli/usage/option.hpp"
#include "engine/math/field.hpp"

namespace zkgpu::cli {

// The options and operands given to one command, on a command line or in a job. Each value has been checked
// against its kind. Asking for an option that the command lacks is the same as for one not given.
class Options {
 public:
  explicit Options(const Usage& usage) : usage_(&usage) {}

  // A flag takes an empty value.
  void add(std::string_view name, std::string_view value = {});
  void replace(std::string_view name, std::string_view value);
  void add_operand(std::string operand);

  [[nodiscard]] const Usage& usage() const { return *usage_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  // As they would be typed after the command's name.
  [[nodiscard]] std::vector<std::string> words() const;

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  // Also reads a size in bytes.
  [[nodiscard]] std::optional<uint64_t> count(std::string_view name) const;
  [[nodiscard]] std::optional<uint64_t> count(std::string_view name, CountRange allowed) const;
  [[nodiscard]] std::vector<uint64_t> counts(std::string_view name) const;
  [[nodiscard]] std::optional<CountRange> range(std::string_view name) const;
  [[nodiscard]] std::optional<Element> element(std::string_view name, FieldId field) const;
  [[nodiscard]] std::vector<std::vector<Element>> element_lists(std::string_view name, FieldId field) const;

  // For an option whose choices are listed in the order of the enum.
  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view name) const {
    if (!has(name)) return std::nullopt;
    return static_cast<Enum>(choice_index(name));
  }

  // Each throws where the rule is broken.
  void require(std::string_view name, std::string_view purpose) const;
  void allow_one_of(std::initializer_list<std::string_view> names) const;
  void forbid_with(std::string_view name, std::initializer_list<std::string_view> others) const;
  void forbid(std::initializer_list<std::string_view> names, std::string_view reason) const;

 private:
  [[nodiscard]] size_t choice_index(std::string_view name) const;

  const Usage* usage_;
  std::map<std::string_view, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

// Throws, suggesting what may have been meant, where the command has no such option.
const Option& option_named(const Usage& usage, std::string_view name);

}  // namespace zkgpu::cli
