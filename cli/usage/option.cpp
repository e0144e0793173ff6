#include "cli/usage/option.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/number.hpp"

namespace zkgpu::cli {
namespace {

Option declare(const Label& label, Traits traits, Syntax syntax, const auto& read) {
  return {label.name, label.placeholder, label.help, std::move(traits), syntax, read};
}

std::string as_word(std::string_view text) { return std::string(text); }

ElementText as_element(std::string_view text) { return {std::string(text)}; }

auto list_of(auto read) {
  return [read](std::string_view text) {
    std::vector<decltype(read(text))> values;
    for (const std::string_view part : io::split_list(text)) values.push_back(read(part));
    return values;
  };
}

auto count_in(CountRange allowed) {
  return [allowed](std::string_view text) {
    const uint64_t value = io::parse_count(text);
    if (value < allowed.first || value > allowed.last)
      throw bad_input("{} is out of range: give {} to {}", value, allowed.first, allowed.last);
    return value;
  };
}

CountRange parse_range(std::string_view text) {
  const size_t dots = text.find("..");
  const uint64_t first = io::parse_count(text.substr(0, dots));
  const uint64_t last = dots == std::string_view::npos ? first : io::parse_count(text.substr(dots + 2));
  if (first > last) throw bad_input("{} runs backwards; put the smaller count first", quote(text));
  return {first, last};
}

uint64_t parse_bytes(std::string_view text) {
  constexpr std::string_view units = "kmgt";
  const std::string lower = lower_case(text);
  const size_t unit = lower.find_first_of(units);
  const std::string suffix = unit == std::string::npos ? "" : lower.substr(unit + 1);
  if (unit == 0 || (!suffix.empty() && suffix != "b" && suffix != "ib")) {
    throw bad_input("{} is not a size; write it as 65536, 64K, 512M or 8G", quote(text));
  }
  const uint64_t count = io::parse_count(text.substr(0, unit));
  const size_t shift = unit == std::string::npos ? 0 : 10 * (units.find(lower[unit]) + 1);
  if (count == 0 || count > UINT64_MAX >> shift)
    throw bad_input("{} is not from 1 to 2^64 - 1 bytes", quote(text));
  return count << shift;
}

}  // namespace

Flag flag(std::string_view name, std::string_view help, Traits traits) {
  return {declare({name, "", help}, std::move(traits), Syntax::flag, as_word)};
}

Single<std::string> word(const Label& label, Syntax syntax, Traits traits) {
  return {declare(label, std::move(traits), syntax, as_word)};
}

Single<uint64_t> count(const Label& label, Traits traits, CountRange allowed) {
  return {declare(label, std::move(traits), Syntax::word, count_in(allowed))};
}

Single<std::vector<uint64_t>> count_list(const Label& label, Traits traits, CountRange allowed) {
  traits.is_one_list = true;
  return {declare(label, std::move(traits), Syntax::list, list_of(count_in(allowed)))};
}

Repeated<std::vector<uint64_t>> counts(const Label& label, Traits traits) {
  return {declare(label, std::move(traits), Syntax::list, list_of(io::parse_count))};
}

Single<CountRange> range(const Label& label, Traits traits) {
  return {declare(label, std::move(traits), Syntax::word, parse_range)};
}

Single<uint64_t> size_in_bytes(const Label& label, Traits traits) {
  return {declare(label, std::move(traits), Syntax::word, parse_bytes)};
}

Single<ElementText> element(const Label& label, Traits traits) {
  return {declare(label, std::move(traits), Syntax::word, as_element)};
}

Single<std::vector<ElementText>> element_list(const Label& label, Traits traits) {
  traits.is_one_list = true;
  return {declare(label, std::move(traits), Syntax::list, list_of(as_element))};
}

Repeated<std::vector<ElementText>> element_lists(const Label& label, Traits traits) {
  return {declare(label, std::move(traits), Syntax::lists, list_of(as_element))};
}

std::string count_text(uint64_t count) {
  const bool as_power = count >= 1024 && std::has_single_bit(count);
  return as_power ? fmt::format("2^{}", floor_log2(count)) : std::to_string(count);
}

}  // namespace zkgpu::cli
