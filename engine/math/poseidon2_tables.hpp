// What the portable Poseidon2 and the one for AVX2 share.
#pragma once

#include "engine/math/poseidon2.hpp"

namespace zkgpu::poseidon2 {

constexpr size_t constant_count(const Poseidon2& instance) {
  return instance.full_rounds * instance.width() + instance.partial_rounds;
}

template <class F>
constexpr F value_of(Dyadic fraction) {
  const int numerator = fraction.numerator;
  const F half = F::from((F::field.modulus + 1) >> 1);
  const F magnitude = F::from(static_cast<uint64_t>(numerator < 0 ? -numerator : numerator));
  return (numerator < 0 ? -magnitude : magnitude) * half.power(fraction.halvings);
}

template <class F, const Poseidon2& Instance>
inline constexpr auto round_constants = [] {
  std::array<F, constant_count(Instance)> values;
  for (size_t i = 0; i < values.size(); ++i) values[i] = F::from(Instance.round_constant(i));
  return values;
}();

template <class F, const Poseidon2& Instance>
inline constexpr auto diagonal = [] {
  std::array<F, Instance.width()> values;
  for (size_t i = 0; i < values.size(); ++i) values[i] = value_of<F>(Instance.diagonal[i]);
  return values;
}();

template <const Poseidon2& Instance, class Word>
Word sbox(const Word& x) {
  const Word square = x * x;
  if constexpr (Instance.sbox_degree == 3) return square * x;
  if constexpr (Instance.sbox_degree == 5) return square * square * x;
  return (square * square) * (square * x);
}

void permute_portably(std::array<BabyBear, 16>& state);
void permute_portably(std::array<KoalaBear, 16>& state);

// Returns false, with nothing done, where the CPU has no AVX2.
bool permute_with_avx2(std::array<BabyBear, 16>& state);
bool permute_with_avx2(std::array<KoalaBear, 16>& state);

}  // namespace zkgpu::poseidon2
