#include "cli/usage/options.hpp"

#include <algorithm>

#include "cli/usage/suggestion.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/number.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

std::string dashed(std::string_view name) { return fmt::format("--{}", name); }

// The value in its one spelling, where it has several.
std::string checked(const Option& option, std::string_view value) {
  const std::string place = dashed(option.name);
  if (option.kind != ValueKind::flag && value.empty()) throw bad_input("{} needs a value", place);
  switch (option.kind) {
    case ValueKind::choice: {
      std::string lower = io::lower_case(value);
      if (std::ranges::find(option.choices, lower) != option.choices.end()) return lower;
      throw bad_input("{}: {} is not known; {}", place, io::quote(value), suggestion(value, option.choices));
    }
    case ValueKind::count:
      io::parse_count(value, place);
      break;
    case ValueKind::counts:
      for (const std::string_view part : io::split_list(value, place)) io::parse_count(part, place);
      break;
    case ValueKind::range:
      parse_range(value, place);
      break;
    case ValueKind::bytes:
      parse_bytes(value, place);
      break;
    default:
      break;
  }
  return std::string(value);
}

}  // namespace

const Option& option_named(const Usage& usage, std::string_view name) {
  if (const Option* option = usage.find(name)) return *option;
  std::vector<std::string_view> names;
  for (const Option* option : usage.options()) names.push_back(option->name);
  const std::string_view closest =
      closest_name(name.substr(std::min(name.find_first_not_of('-'), name.size())), names);
  throw bad_input("{} has no option {}; {}", usage.title(),
                  io::escape(name.starts_with('-') ? std::string(name) : dashed(name), 80),
                  closest.empty() ? fmt::format("see {} --help", usage.title())
                                  : fmt::format("did you mean --{}?", closest));
}

void Options::add(std::string_view name, std::string_view value) {
  const Option& option = option_named(*usage_, name);
  std::string spelling = checked(option, value);
  std::vector<std::string>& values = values_[option.name];
  if (values.empty() || option.repeats()) {
    values.push_back(std::move(spelling));
  } else if (values.front() != spelling) {
    throw bad_input("--{} is given twice, as {} and as {}", name, io::quote(values.front()),
                    io::quote(value));
  }
}

void Options::replace(std::string_view name, std::string_view value) {
  values_.erase(name);
  add(name, value);
}

void Options::add_operand(std::string operand) {
  if (operands_.size() == usage_->max_operands) {
    throw bad_input("{} is one file too many; usage: {} {}", io::quote(operand), usage_->title(),
                    usage_->synopses.front());
  }
  operands_.push_back(std::move(operand));
}

std::vector<std::string> Options::words() const {
  std::vector<std::string> words;
  for (const Option* option : usage_->options()) {
    for (std::string& value : texts(option->name)) {
      words.push_back(dashed(option->name));
      if (option->kind != ValueKind::flag) words.push_back(std::move(value));
    }
  }
  words.insert(words.end(), operands_.begin(), operands_.end());
  return words;
}

std::optional<std::string> Options::text(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return values_.at(name).front();
}

std::vector<std::string> Options::texts(std::string_view name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<uint64_t> Options::count(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return parse_bytes(values_.at(name).front(), dashed(name));
}

std::optional<uint64_t> Options::count(std::string_view name, CountRange allowed) const {
  const auto value = count(name);
  if (value && (*value < allowed.first || *value > allowed.last)) {
    throw bad_input("--{} {} is out of range: give {} to {}", name, *value, allowed.first, allowed.last);
  }
  return value;
}

std::vector<uint64_t> Options::counts(std::string_view name) const {
  std::vector<uint64_t> all;
  for (const std::string& list : texts(name)) {
    for (const std::string_view part : io::split_list(list, name)) all.push_back(io::parse_count(part, name));
  }
  return all;
}

std::optional<CountRange> Options::range(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return parse_range(values_.at(name).front(), name);
}

std::optional<Element> Options::element(std::string_view name, FieldId field) const {
  if (!has(name)) return std::nullopt;
  return io::parse_element(values_.at(name).front(), field, dashed(name));
}

std::vector<std::vector<Element>> Options::element_lists(std::string_view name, FieldId field) const {
  std::vector<std::vector<Element>> lists;
  for (const std::string& list : texts(name)) {
    std::vector<Element>& elements = lists.emplace_back();
    for (const std::string_view part : io::split_list(list, dashed(name))) {
      elements.push_back(io::parse_element(part, field, dashed(name)));
    }
  }
  return lists;
}

size_t Options::choice_index(std::string_view name) const {
  const auto& choices = usage_->find(name)->choices;
  return static_cast<size_t>(std::ranges::find(choices, values_.at(name).front()) - choices.begin());
}

void Options::require(std::string_view name, std::string_view purpose) const {
  if (!has(name))
    throw bad_input("{} needs --{} {}, {}", usage_->name, name, usage_->find(name)->placeholder, purpose);
}

void Options::allow_one_of(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) forbid_with(name, names);
}

void Options::forbid_with(std::string_view name, std::initializer_list<std::string_view> others) const {
  for (const std::string_view other : others) {
    if (other != name && has(name) && has(other)) {
      throw bad_input("--{} does not go with --{}; drop one of them", name, other);
    }
  }
}

void Options::forbid(std::initializer_list<std::string_view> names, std::string_view reason) const {
  for (const std::string_view name : names) {
    if (has(name)) throw bad_input("--{} {}", name, reason);
  }
}

}  // namespace zkgpu::cli
