// Keccak-f[1600] (FIPS 202). Word x + 5 y of the state is lane (x, y).
#pragma once

#include <cstring>

#include "engine/math/field.hpp"

namespace zkgpu {

// A word of Keccak's state, with as much of a field type's interface as hashing needs.
struct Lane {
  uint64_t bits = 0;

  static constexpr Lane from(const Element& value) { return {value.words[0]}; }
  static Lane load(const std::byte* source) {
    Lane lane;
    std::memcpy(&lane.bits, source, sizeof lane.bits);
    return lane;
  }
  [[nodiscard]] constexpr Element element() const { return bits; }
  void store(std::byte* target) const { std::memcpy(target, &bits, sizeof bits); }
};

namespace keccak {

inline constexpr unsigned lanes = 25, rounds = 24;

// A lane's rotation is the triangular number of its place in the walk (x, y) -> (y, 2 x + 3 y) from (1, 0).
inline constexpr auto rotations = [] {
  std::array<int, lanes> offsets{};
  for (unsigned t = 0, x = 1, y = 0; t < lanes - 1; ++t) {
    offsets[x + 5 * y] = static_cast<int>((t + 1) * (t + 2) / 2 % 64);
    const unsigned next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return offsets;
}();

// Bit 2^j - 1 of each round constant comes from the shift register of x^8 + x^6 + x^5 + x^4 + 1.
inline constexpr auto round_constants = [] {
  std::array<uint64_t, rounds> constants{};
  unsigned bits = 1;
  for (uint64_t& constant : constants) {
    for (unsigned j = 0; j < 7; ++j, bits = bits << 1 ^ (bits >> 7) * 0x171)
      constant |= uint64_t{bits & 1} << ((1U << j) - 1);
  }
  return constants;
}();

void permute(Lane* state);

// This is Keccak-256, whose padding opens with 0x01 where that of SHA-3 has 0x06.
std::array<uint8_t, 32> hash256(std::string_view bytes);

// Returns the 32-bit Montgomery form of an element of a 31-bit field, which is what Plonky3 gives Keccak.
constexpr uint64_t encode(const Field& field, uint64_t element) {
  return (element << 32) % field.modulus.words[0];
}

}  // namespace keccak
}  // namespace zkgpu
