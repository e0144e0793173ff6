#include "engine/math/uint256.hpp"

#include <fmt/core.h>

namespace zkgpu {

std::string to_string(Uint256 value) {
  constexpr uint64_t nineteen_digits = 10'000'000'000'000'000'000U;
  const uint64_t low = value.divide(nineteen_digits);
  return value == 0 ? fmt::format("{}", low) : fmt::format("{}{:019}", to_string(value), low);
}

}  // namespace zkgpu
