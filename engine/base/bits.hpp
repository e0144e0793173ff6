#pragma once

#include <bit>
#include <cstdint>

namespace zkgpu {

constexpr uint64_t pow2(unsigned log) { return uint64_t{1} << log; }

// This needs n >= 1.
constexpr unsigned floor_log2(uint64_t n) { return static_cast<unsigned>(63 - std::countl_zero(n)); }
constexpr unsigned ceil_log2(uint64_t n) { return n <= 1 ? 0 : floor_log2(n - 1) + 1; }

constexpr uint64_t ceil_div(uint64_t a, uint64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

// Returns the low `bits` bits of `index`, last first.
constexpr uint64_t reverse_bits(uint64_t index, unsigned bits) {
  uint64_t x = __builtin_bswap64(index);
  x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  return bits == 0 ? 0 : x >> (64 - bits);
}

}  // namespace zkgpu
