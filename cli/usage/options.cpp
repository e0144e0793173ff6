#include "cli/usage/options.hpp"

#include <algorithm>

#include "cli/usage/suggestion.hpp"
#include "engine/io/matrices/number.hpp"

namespace zkgpu::cli {
namespace {

auto blaming(const Option& option, const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw error.about(option.parameter());
  }
}

std::vector<Element> parse_elements(const Option& option, const std::vector<ElementText>& list,
                                    FieldId field) {
  std::vector<Element> elements;
  for (const ElementText& item : list)
    elements.push_back(blaming(option, [&] { return io::parse_element(item.text, field); }));
  return elements;
}

// Returns the choice's own name. One that the command has no use for is left to it, which can say why.
std::string choice_named(std::string_view text, const Option& option, const Usage& usage) {
  std::string name = lower_case(text);
  for (const auto& [alias, choice] : option.traits.aliases) {
    if (name == alias) name = choice;
  }
  if (std::ranges::count(option.choices, name) > 0) return name;
  const std::vector<std::string_view>& offered = usage.choices_of(option);
  const std::string_view meant = closest_name(name, offered);
  if (meant.empty() || differs_in_number(name, meant))
    throw bad_input("{} is not supported; choose {}", quote(text), alternatives(offered))
        .about(option.parameter());
  throw bad_input("{} is not known; did you mean {}?", quote(text), meant).about(option.parameter());
}

}  // namespace

std::string spelt(const Option& option, std::string_view value, bool is_in_job) {
  if (!is_in_job) return fmt::format("--{}{}{}", option.name, value.empty() ? "" : " ", value);
  if (option.syntax == Syntax::flag) value = "true";
  return fmt::format("{}{}{}", option.name, value.empty() ? "" : ": ", value);
}

const std::vector<std::string_view>& Usage::choices_of(const Option& option) const {
  const auto narrowing = std::ranges::find(narrowings, &option, &Narrowing::option);
  return narrowing == narrowings.end() ? option.choices : narrowing->choices;
}

std::vector<const Option*> Usage::options() const {
  std::vector<const Option*> all;
  for (const OptionGroup& group : groups) all.insert(all.end(), group.options.begin(), group.options.end());
  return all;
}

bool Usage::takes(const Option& option) const { return find(option.name) == &option; }

const Option* Usage::find(std::string_view option) const {
  for (const OptionGroup& group : groups) {
    if (const auto found = std::ranges::find(group.options, option, &Option::name);
        found != group.options.end())
      return *found;
  }
  return nullptr;
}

const Option& Usage::named(std::string_view option) const {
  if (const Option* found = find(option)) return *found;
  std::vector<std::string_view> names;
  for (const Option* other : options()) names.push_back(other->name);
  const std::string_view closest = closest_name(trim(option, "-"), names);
  throw bad_input(
      "{} has no option {}{}; {}", title(), option.starts_with('-') ? "" : "--", escape(option, 80),
      closest.empty() ? fmt::format("see {} --help", title()) : fmt::format("did you mean --{}?", closest));
}

const Option& Usage::option_for(Parameter parameter) const {
  const std::vector<const Option*> all = options();
  return **std::ranges::find(all, parameter, &Option::parameter);
}

void Options::add(const Option& option, std::string_view text) {
  if (option.syntax != Syntax::flag && text.empty())
    throw bad_input("needs a value").about(option.parameter());
  const std::string word = option.choices.empty() ? std::string(text) : choice_named(text, option, *usage_);
  Given next{word, blaming(option, [&] { return option.read(word); })};
  std::vector<Given>& all = given_[&option];
  if (all.empty() || option.repeats()) {
    all.push_back(std::move(next));
  } else if (all.front().text != next.text) {
    throw bad_input("is given twice, as {} and as {}", quote(all.front().text), quote(text))
        .about(option.parameter());
  }
}

void Options::replace(const Option& option, std::string_view text) {
  given_.erase(&option);
  add(option, text);
}

void Options::add_operand(std::string operand) {
  if (operands_.size() == usage_->max_operands) {
    throw bad_input("{} is one file too many; usage: {} {}", quote(operand), usage_->title(),
                    usage_->synopses.front());
  }
  operands_.push_back(std::move(operand));
}

std::vector<std::string> Options::words() const {
  std::vector<std::string> words;
  for (const Option* option : usage_->options()) {
    if (!has(*option)) continue;
    for (const Given& given : given_.at(option)) {
      words.push_back(fmt::format("--{}", option->name));
      if (option->syntax != Syntax::flag) words.push_back(given.text);
    }
  }
  words.insert(words.end(), operands_.begin(), operands_.end());
  return words;
}

std::string Options::dropping(const Option& option) const {
  const bool is_default = job_defaults_ && std::ranges::count(*job_defaults_, option.name) > 0;
  return is_default ? fmt::format("use {}: null", option.name) : "drop " + name_of(option);
}

bool Options::has_any(bool Traits::*trait) const {
  return std::ranges::any_of(given_, [&](const auto& entry) { return entry.first->traits.*trait; });
}

std::vector<uint64_t> Options::joined(const Repeated<std::vector<uint64_t>>& option) const {
  std::vector<uint64_t> all;
  for (const std::vector<uint64_t>& list : (*this)[option]) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::optional<Element> Options::in_field(const Single<ElementText>& option, FieldId field) const {
  if (!has(option)) return std::nullopt;
  return blaming(option, [&] { return io::parse_element(text(option), field); });
}

std::optional<std::vector<Element>> Options::in_field(const Single<std::vector<ElementText>>& option,
                                                      FieldId field) const {
  return has(option) ? std::optional(parse_elements(option, *(*this)[option], field)) : std::nullopt;
}

std::vector<std::vector<Element>> Options::in_field(const Repeated<std::vector<ElementText>>& option,
                                                    FieldId field) const {
  std::vector<std::vector<Element>> lists;
  for (const std::vector<ElementText>& list : (*this)[option])
    lists.push_back(parse_elements(option, list, field));
  return lists;
}

void Options::require(const Option& option, std::string_view purpose) const {
  if (!has(option))
    throw bad_input("{} needs {}, {}", usage_->name, spelt(option, option.placeholder), purpose);
}

void Options::forbid(const Option& option, std::string_view reason) const {
  if (has(option)) throw bad_input("{}", reason).about(option.parameter());
}

}  // namespace zkgpu::cli
