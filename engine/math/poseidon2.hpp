// Poseidon2: the external matrix, half the full rounds, the partial rounds, and the other full rounds.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/math/prime_field.hpp"

namespace zkgpu {

// numerator / 2^halvings
struct Dyadic {
  int numerator = 0;
  unsigned halvings = 0;
};

// The external matrix adds the sum of all words to each at widths 2 and 3. At width 16 it multiplies each
// block of four by circ(2 3 1 1), and then adds the sum of the blocks to each.
struct Poseidon2 {
  std::string_view name;
  FieldId field;
  unsigned width;
  unsigned sbox_degree;
  unsigned full_rounds;
  unsigned partial_rounds;
  std::array<Dyadic, 16> diagonal;  // the internal matrix is s_i <- diagonal_i s_i + sum(s)

  // Canonical, in the order of use: `width` for a full round and one for a partial round.
  [[nodiscard]] std::vector<Element> round_constants() const;
  // The first `width` of `diagonal`, as canonical elements.
  [[nodiscard]] std::vector<Element> diagonal_elements() const;
};

// clang-format off
inline constexpr Poseidon2 poseidon2_bn254_width2{"bn254_width2", FieldId::bn254, 2, 5, 6, 50, {{{1}, {2}}}};
inline constexpr Poseidon2 poseidon2_bn254_width3{"bn254_width3", FieldId::bn254, 3, 5, 8, 56, {{{1}, {1}, {2}}}};
inline constexpr Poseidon2 poseidon2_babybear{"babybear", FieldId::babybear, 16, 7, 8, 13,
    {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 27}, {-1, 8}, {-1, 4}, {-1, 27}}}};
inline constexpr Poseidon2 poseidon2_koalabear{"koalabear", FieldId::koalabear, 16, 3, 8, 20,
    {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 3}, {1, 24}, {-1, 8}, {-1, 3}, {-1, 4}, {-1, 24}}}};
// clang-format on

void permute(std::array<Bn254, 2>& state);
void permute(std::array<Bn254, 3>& state);
void permute(std::array<BabyBear, 16>& state);
void permute(std::array<KoalaBear, 16>& state);

}  // namespace zkgpu
