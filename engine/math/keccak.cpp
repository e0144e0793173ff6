#include "engine/math/keccak.hpp"

#include <bit>

namespace zkgpu::keccak {

void permute(Lane* state) {
  for (const uint64_t constant : round_constants) {
    // Theta adds the parities of two columns, rho rotates, and pi moves lane (x, y) to (y, 2 x + 3 y).
    std::array<uint64_t, 5> parity{};
#pragma GCC unroll 25
    for (unsigned i = 0; i < lanes; ++i) parity[i % 5] ^= state[i].bits;
    std::array<uint64_t, lanes> moved;
#pragma GCC unroll 25
    for (unsigned i = 0; i < lanes; ++i) {
      const unsigned x = i % 5, y = i / 5;
      const uint64_t mixed = state[i].bits ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      moved[y + 5 * ((2 * x + 3 * y) % 5)] = std::rotl(mixed, rotations[i]);
    }
    // Chi works along each row, and iota adds the constant.
#pragma GCC unroll 25
    for (unsigned i = 0; i < lanes; ++i) {
      const unsigned row = i - i % 5;
      state[i].bits = moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
    }
    state[0].bits ^= constant;
  }
}

std::array<uint8_t, 32> hash256(std::string_view bytes) {
  constexpr size_t rate = 136;
  std::array<Lane, lanes> state{};
  const auto add = [&](size_t place, uint8_t byte) {
    state.at(place / 8).bits ^= uint64_t{byte} << place % 8 * 8;
  };
  for (size_t i = 0; i < bytes.size(); ++i) {
    add(i % rate, static_cast<uint8_t>(bytes[i]));
    if (i % rate == rate - 1) permute(state.data());
  }
  add(bytes.size() % rate, 0x01);
  add(rate - 1, 0x80);
  permute(state.data());
  std::array<uint8_t, 32> digest{};
  std::memcpy(digest.data(), state.data(), digest.size());
  return digest;
}

}  // namespace zkgpu::keccak
