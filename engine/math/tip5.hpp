// Tip5 (https://eprint.iacr.org/2023/107). A round
// applies the S-boxes, multiplies by a circulant matrix, and adds sixteen constants.
#pragma once

#include <cstdint>
#include <span>

#include "engine/math/prime_field.hpp"

namespace zkgpu::tip5 {

inline constexpr unsigned rounds = 5;
// In this many leading words, each byte of the Montgomery form goes through `lookup`. The other words are
// raised to the power 7.
inline constexpr unsigned lookup_words = 4;

constexpr uint8_t lookup(uint8_t byte) {
  const unsigned next = byte + 1U;
  return static_cast<uint8_t>((next * next * next - 1) % 257);
}

void apply_round(std::span<Goldilocks, 16> state, unsigned round);

}  // namespace zkgpu::tip5
