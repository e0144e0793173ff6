#include "cli/usage/counts.hpp"

#include "engine/io/escape.hpp"
#include "engine/io/number.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {

CountRange parse_range(std::string_view text, std::string_view place) {
  const size_t dots = text.find("..");
  const uint64_t first = io::parse_count(text.substr(0, dots), place);
  const uint64_t last =
      dots == std::string_view::npos ? first : io::parse_count(text.substr(dots + 2), place);
  if (first > last)
    throw bad_input("{}: {} runs backwards; put the smaller count first", place, io::quote(text));
  return {first, last};
}

uint64_t parse_bytes(std::string_view text, std::string_view place) {
  const std::string lower = io::lower_case(text);
  const size_t unit = lower.find_first_of("kmgt");
  if (unit == std::string::npos) return io::parse_count(text, place);

  const std::string suffix = lower.substr(unit + 1);
  if (unit == 0 || (!suffix.empty() && suffix != "b" && suffix != "ib")) {
    throw bad_input("{}: {} is not a size; write it as 65536, 64K, 512M or 8G", place, io::quote(text));
  }
  const uint64_t count = io::parse_count(text.substr(0, unit), place);
  const size_t shift = 10 * (std::string_view("kmgt").find(lower[unit]) + 1);
  if (count > UINT64_MAX >> shift) throw bad_input("{}: {} is 2^64 bytes or more", place, io::quote(text));
  return count << shift;
}

std::string count_text(uint64_t count) {
  const bool as_power = count >= 1024 && std::has_single_bit(count);
  return as_power ? fmt::format("2^{}", floor_log2(count)) : std::to_string(count);
}

}  // namespace zkgpu::cli
