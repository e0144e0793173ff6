// Poseidon2 (Grassi, Khovratovich and Schofnegger, https://eprint.iacr.org/2023/323). It applies the external
// matrix, half of the full rounds, the partial rounds, and the other half. A full round adds a constant to
// each word, raises each to the S-box's power, and applies the external matrix. A partial round does the
// first two to the first word alone, and applies the internal matrix.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/math/round_constants.hpp"
#include "engine/math/state.hpp"

namespace zkgpu {

// numerator / 2^halvings
struct Dyadic {
  int numerator = 0;
  unsigned halvings = 0;
};

// The external matrix adds the sum of all words to each at widths 2 and 3. At width 16 it multiplies each
// block of four by circ(2 3 1 1), and then adds the sum of the blocks to each.
struct Poseidon2 {
  PermutationId id;
  unsigned sbox_degree;
  unsigned full_rounds;
  unsigned partial_rounds;
  std::array<Dyadic, 16> diagonal;  // the internal matrix is s_i <- diagonal_i s_i + sum(s)

  Element (*round_constant)(size_t index);  // canonical

  [[nodiscard]] constexpr FieldId field() const { return permutation_of(id).field; }
  [[nodiscard]] constexpr unsigned width() const { return permutation_of(id).width; }

  // They come in the order of use: one for each word in a full round, and one in a partial round.
  [[nodiscard]] std::vector<Element> round_constants() const;
  // Returns the diagonal as canonical elements.
  [[nodiscard]] std::vector<Element> diagonal_elements() const;
};

template <const auto& Published>
constexpr Element published(size_t index) {
  if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(Published[0])>>) {
    return Published[index];
  } else {
    return Uint256::from_decimal(Published[index]);
  }
}

// clang-format off
inline constexpr Poseidon2 poseidon2_bn254_width2{PermutationId::poseidon2_bn254_width2, 5, 6, 50, {{{1}, {2}}},
    published<constants::poseidon2_bn254_width2>};
inline constexpr Poseidon2 poseidon2_bn254_width3{PermutationId::poseidon2_bn254_width3, 5, 8, 56, {{{1}, {1}, {2}}},
    published<constants::poseidon2_bn254_width3>};
inline constexpr Poseidon2 poseidon2_babybear{PermutationId::poseidon2_babybear, 7, 8, 13,
    {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 27}, {-1, 8}, {-1, 4}, {-1, 27}}},
    published<constants::poseidon2_babybear>};
inline constexpr Poseidon2 poseidon2_koalabear{PermutationId::poseidon2_koalabear, 3, 8, 20,
    {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 3}, {1, 24}, {-1, 8}, {-1, 3}, {-1, 4}, {-1, 24}}},
    published<constants::poseidon2_koalabear>};
// clang-format on

inline constexpr std::array poseidon2_instances{&poseidon2_bn254_width2, &poseidon2_bn254_width3,
                                                &poseidon2_babybear, &poseidon2_koalabear};

// Throws where the permutation is no Poseidon2.
const Poseidon2& poseidon2_of(PermutationId id);

template <>
void permute<PermutationId::poseidon2_bn254_width2>(std::array<Bn254, 2>& state);
template <>
void permute<PermutationId::poseidon2_bn254_width3>(std::array<Bn254, 3>& state);
template <>
void permute<PermutationId::poseidon2_babybear>(std::array<BabyBear, 16>& state);
template <>
void permute<PermutationId::poseidon2_koalabear>(std::array<KoalaBear, 16>& state);

}  // namespace zkgpu
