#include "cli/usage/options.hpp"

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

// Returns the choice's own name. One that the command has no use for is left to it, which can say why.
std::string choice_named(std::string_view text, const Option& option, const Usage& usage) {
  std::string name = lower_case(text);
  for (const auto& [alias, choice] : option.traits.aliases) {
    if (name == alias) name = choice;
  }
  if (std::ranges::count(option.choices, name) > 0) return name;
  throw bad_input("{} is not supported; choose {}", quote(text), alternatives(usage.choices_of(option)))
      .about(option.parameter());
}

}  // namespace

std::string spelt(const Option& option, std::string_view value, bool is_in_job) {
  if (!is_in_job) return fmt::format("--{}{}{}", option.name, value.empty() ? "" : " ", value);
  if (option.syntax == Syntax::flag) value = "true";
  return fmt::format("{}{}{}", option.key(), value.empty() ? "" : ": ", value);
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
  const std::vector<const Option*> all = options();
  const auto found = std::ranges::find(all, option, &Option::name);
  return found == all.end() ? nullptr : *found;
}

const Option* Usage::find_key(std::string_view job_key) const {
  const std::vector<const Option*> all = options();
  const auto found = std::ranges::find(all, job_key, &Option::key);
  return found == all.end() ? nullptr : *found;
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
  blaming(option, [&] { option.check(word); });
  std::vector<std::string>& all = given_[&option];
  if (all.empty() || option.traits.repeats) return all.push_back(word);
  if (all.front() != word)
    throw bad_input("is given twice, as {} and as {}", quote(all.front()), quote(text))
        .about(option.parameter());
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
    for (const std::string& given : texts(*option)) {
      words.push_back(fmt::format("--{}", option->name));
      if (option->syntax != Syntax::flag) words.push_back(given);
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

std::span<const std::string> Options::texts(const Option& option) const {
  return has(option) ? given_.at(&option) : std::span<const std::string>{};
}

std::vector<uint64_t> Options::joined(const Typed<std::vector<uint64_t>>& option) const {
  std::vector<uint64_t> all;
  for (const std::string& list : texts(option)) std::ranges::copy(option.read(list), std::back_inserter(all));
  return all;
}

std::optional<Element> Options::element(const Option& option, FieldId field) const {
  if (!has(option)) return std::nullopt;
  return blaming(option, [&] { return io::ElementScanner(field).parse(text(option)); });
}

std::optional<std::vector<Element>> Options::elements(const Option& option, FieldId field,
                                                      size_t time) const {
  if (!has(option)) return std::nullopt;
  std::vector<Element> list;
  blaming(option, [&] {
    for (const std::string_view part : io::split_list(texts(option)[time]))
      list.push_back(io::ElementScanner(field).parse(part));
  });
  return list;
}

void Options::check_rules() const {
  for (const Option* option : usage_->options()) {
    if (const Option* needed = option->traits.needs; needed != nullptr && !has(*needed))
      forbid(*option, "requires " + name_of(*needed));
    for (const Option* other : option->traits.excludes) {
      if (has(*other)) forbid(*option, "excludes " + name_of(*other));
    }
  }
}

void Options::require(const Option& option, std::string_view purpose) const {
  if (!has(option))
    throw bad_input("{} needs {}, {}", usage_->name, spelt(option, option.placeholder), purpose);
}

void Options::forbid(const Option& option, std::string_view reason) const {
  if (has(option)) throw bad_input("{}", reason).about(option.parameter());
}

}  // namespace zkgpu::cli
