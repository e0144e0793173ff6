#include "engine/math/tip5.hpp"

#include <bit>

#include "engine/base/vectorized.hpp"
#include "engine/math/round_constants.hpp"

namespace zkgpu {
namespace {

using State = std::span<Goldilocks, 16>;

// A Goldilocks value is held as x 2^64 mod p, which is the very form whose bytes Tip5 looks up.
Goldilocks split_and_lookup(Goldilocks x) {
  static constexpr auto table = [] {
    std::array<uint8_t, 256> values{};
    for (size_t i = 0; i < values.size(); ++i) values[i] = tip5::lookup(static_cast<uint8_t>(i));
    return values;
  }();
  auto bytes = std::bit_cast<std::array<uint8_t, 8>>(x);
  for (uint8_t& byte : bytes) byte = table[byte];
  return std::bit_cast<Goldilocks>(bytes);
}

Goldilocks seventh_power(Goldilocks x) {
  const Goldilocks square = x * x;
  return (square * square) * (square * x);
}

// The matrix is linear, so it may act on the words as they are held. Their 32-bit halves are summed
// separately, each to less than 2^52, which is below p.
ZKGPU_VECTORIZED void circulant_matrix(State state) {
  static constexpr auto column_twice = [] {
    std::array<uint32_t, 32> values{};
    for (size_t i = 0; i < values.size(); ++i) values[i] = constants::tip5_matrix_column[i % 16];
    return values;
  }();
  std::array<uint64_t, 16> low{};
  std::array<uint64_t, 16> high{};
  for (size_t j = 0; j < 16; ++j) {
    const auto halves = std::bit_cast<std::array<uint32_t, 2>>(state[j]);
#pragma omp simd
    for (size_t i = 0; i < 16; ++i) {
      low[i] += uint64_t{column_twice[16 + i - j]} * halves[0];
      high[i] += uint64_t{column_twice[16 + i - j]} * halves[1];
    }
  }
  constexpr Goldilocks half_word = Goldilocks::from(uint64_t{1} << 32);
  for (size_t i = 0; i < 16; ++i) {
    state[i] = std::bit_cast<Goldilocks>(low[i]) + std::bit_cast<Goldilocks>(high[i]) * half_word;
  }
}

}  // namespace

void tip5::apply_round(State state, unsigned round) {
  static constexpr auto round_constants = [] {
    std::array<Goldilocks, constants::tip5_rounds.size()> values;
    for (size_t i = 0; i < values.size(); ++i) values[i] = Goldilocks::from(constants::tip5_rounds[i]);
    return values;
  }();
  for (size_t i = 0; i < 16; ++i) {
    state[i] = i < lookup_words ? split_and_lookup(state[i]) : seventh_power(state[i]);
  }
  circulant_matrix(state);
  for (size_t i = 0; i < 16; ++i) state[i] += round_constants[16 * round + i];
}

}  // namespace zkgpu
