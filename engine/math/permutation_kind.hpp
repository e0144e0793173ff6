// The permutations that have code of their own on a device, as records.
#pragma once

#include "engine/math/field.hpp"

namespace zkgpu {

enum class PermutationId {
  poseidon2_bn254_width2,
  poseidon2_bn254_width3,
  poseidon2_babybear,
  poseidon2_babybear_width24,
  poseidon2_koalabear,
  poseidon2_koalabear_width24,
  poseidon2_goldilocks,
  poseidon2_goldilocks_width12,
  tip5,
  keccak_babybear,
  keccak_koalabear,
};

// Permutations of one design share their code on the device, which is shaders/hash/DESIGN.glsl.
enum class Design { poseidon2_31, poseidon2_bn254, poseidon2_goldilocks, poseidon2_plain, tip5, keccak };

// No permutation has more words in its state.
inline constexpr unsigned widest_state = 32;

struct PermutationKind {
  PermutationId id;
  std::string_view name;  // of its variant of the shaders
  Design design;
  FieldId field;  // of its words or, where those are lanes, of the data that is packed into them
  unsigned width;
  unsigned rate;  // in a sponge, the number of words that input overwrites

  // Whether its words are any 64 bits, rather than field elements.
  [[nodiscard]] constexpr bool has_lanes() const { return design == Design::keccak; }
};

// clang-format off
inline constexpr auto permutations = std::to_array<PermutationKind>({
    {PermutationId::poseidon2_bn254_width2, "poseidon2_bn254_width2", Design::poseidon2_bn254, FieldId::bn254, 2, 1},
    {PermutationId::poseidon2_bn254_width3, "poseidon2_bn254_width3", Design::poseidon2_bn254, FieldId::bn254, 3, 2},
    {PermutationId::poseidon2_babybear, "poseidon2_babybear", Design::poseidon2_31, FieldId::babybear, 16, 8},
    {PermutationId::poseidon2_babybear_width24, "poseidon2_babybear_width24", Design::poseidon2_31, FieldId::babybear, 24, 16},
    {PermutationId::poseidon2_koalabear, "poseidon2_koalabear", Design::poseidon2_31, FieldId::koalabear, 16, 8},
    {PermutationId::poseidon2_koalabear_width24, "poseidon2_koalabear_width24", Design::poseidon2_31, FieldId::koalabear, 24, 16},
    {PermutationId::poseidon2_goldilocks, "poseidon2_goldilocks", Design::poseidon2_goldilocks, FieldId::goldilocks, 8, 4},
    {PermutationId::poseidon2_goldilocks_width12, "poseidon2_goldilocks_width12", Design::poseidon2_goldilocks, FieldId::goldilocks, 12, 8},
    {PermutationId::tip5, "tip5", Design::tip5, FieldId::goldilocks, 16, 10},
    {PermutationId::keccak_babybear, "keccak_babybear", Design::keccak, FieldId::babybear, 25, 17},
    {PermutationId::keccak_koalabear, "keccak_koalabear", Design::keccak, FieldId::koalabear, 25, 17},
});

// The general variants run a Poseidon2 of any width, S-box, rounds and matrices. Each has the id of its
// field's usual Poseidon2.
inline constexpr auto general_permutations = std::to_array<PermutationKind>({
    {PermutationId::poseidon2_babybear, "poseidon2_babybear_general", Design::poseidon2_plain, FieldId::babybear, 0, 0},
    {PermutationId::poseidon2_koalabear, "poseidon2_koalabear_general", Design::poseidon2_plain, FieldId::koalabear, 0, 0},
    {PermutationId::poseidon2_goldilocks, "poseidon2_goldilocks_general", Design::poseidon2_plain, FieldId::goldilocks, 0, 0},
});
// clang-format on
static_assert(is_in_order(permutations));

constexpr const PermutationKind& permutation_of(PermutationId id) {
  return permutations[static_cast<size_t>(id)];
}

}  // namespace zkgpu
