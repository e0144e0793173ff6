// Tip5. A round is the S-boxes, the circulant matrix, and sixteen constants.
#pragma once

#include <array>
#include <cstdint>

#include "engine/math/prime_field.hpp"

namespace zkgpu {
namespace tip5 {

inline constexpr unsigned rounds = 5;
// The leading words, whose Montgomery bytes go through `lookup`. The others are raised to the power 7.
inline constexpr unsigned lookup_words = 4;

constexpr uint8_t lookup(uint8_t byte) {
  const unsigned next = byte + 1U;
  return static_cast<uint8_t>((next * next * next - 1) % 257);
}

}  // namespace tip5

void permute(std::array<Goldilocks, 16>& state);

}  // namespace zkgpu
