#include "cli/usage/option.hpp"

#include "engine/base/bits.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/number.hpp"

namespace zkgpu::cli {
namespace {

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
  return {{{name, "", help}, Syntax::flag, std::move(traits)}};
}

Typed<std::string> word(const Label& label, Syntax syntax, Traits traits) {
  return {label, syntax, std::move(traits), [](std::string_view text) { return std::string(text); }};
}

Typed<uint64_t> count(const Label& label, Traits traits, CountRange allowed) {
  return {label, Syntax::word, std::move(traits), count_in(allowed)};
}

Typed<std::vector<uint64_t>> count_list(const Label& label, Traits traits, CountRange allowed) {
  const auto read = [=](std::string_view text) {
    std::vector<uint64_t> counts;
    for (const std::string_view part : io::split_list(text)) counts.push_back(count_in(allowed)(part));
    return counts;
  };
  return {label, Syntax::list, std::move(traits), read};
}

Typed<CountRange> range(const Label& label, Traits traits) {
  return {label, Syntax::word, std::move(traits), parse_range};
}

Typed<uint64_t> size_in_bytes(const Label& label, Traits traits) {
  return {label, Syntax::word, std::move(traits), parse_bytes};
}

std::string count_text(uint64_t count) {
  const bool as_power = count >= 1024 && std::has_single_bit(count);
  return as_power ? fmt::format("2^{}", floor_log2(count)) : std::to_string(count);
}

}  // namespace zkgpu::cli
