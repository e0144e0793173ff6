// The permutations, and the hashes that are built on them, as records.
#pragma once

#include "engine/math/field.hpp"

namespace zkgpu {

enum class PermutationId {
  poseidon2_bn254_width2,
  poseidon2_bn254_width3,
  poseidon2_babybear,
  poseidon2_koalabear,
  tip5,
};

// Permutations of one design share their code on the device, which is shaders/hash/DESIGN.glsl.
enum class Design { poseidon2_31, poseidon2_bn254, tip5 };

struct Permutation {
  PermutationId id;
  std::string_view name;
  Design design;
  FieldId field;
  unsigned width;
};

// clang-format off
inline constexpr auto permutations = std::to_array<Permutation>({
    {PermutationId::poseidon2_bn254_width2, "poseidon2_bn254_width2", Design::poseidon2_bn254, FieldId::bn254, 2},
    {PermutationId::poseidon2_bn254_width3, "poseidon2_bn254_width3", Design::poseidon2_bn254, FieldId::bn254, 3},
    {PermutationId::poseidon2_babybear, "poseidon2_babybear", Design::poseidon2_31, FieldId::babybear, 16},
    {PermutationId::poseidon2_koalabear, "poseidon2_koalabear", Design::poseidon2_31, FieldId::koalabear, 16},
    {PermutationId::tip5, "tip5", Design::tip5, FieldId::goldilocks, 16},
});
// clang-format on
static_assert(is_in_order(permutations));

constexpr const Permutation& permutation_of(PermutationId id) {
  return permutations[static_cast<size_t>(id)];
}

enum class HashId { poseidon2_bn254, poseidon2_babybear, poseidon2_koalabear, tip5 };

// What follows the last element of a row. With none, the words that a short block does not reach keep their
// values.
enum class Padding { none, one_then_zeros };

// The heights of the matrices that a tree commits to.
enum class Heights { powers_of_two, any };

// The duplex rules of transcript.hpp under which provers run the hash.
enum class Transcripts { none, plain, plain_or_length_tagged };

struct Hash {
  HashId id;
  std::string_view name;
  PermutationId sponge;
  // A parent is the start of this permutation of its two children, followed by ones.
  PermutationId compression;
  FieldId data_field;  // of the rows that it hashes
  unsigned digest_length;
  unsigned block_length;  // the data elements that one permutation absorbs
  unsigned packing = 1;   // the data elements in one word of the state, `packed_bits` apart
  Padding padding;
  Heights heights;
  Transcripts transcripts;

  static constexpr unsigned packed_bits = 31;

  [[nodiscard]] constexpr FieldId state_field() const { return permutation_of(sponge).field; }
  [[nodiscard]] constexpr unsigned state_length() const { return permutation_of(sponge).width; }
  // Input overwrites this many words of the state.
  [[nodiscard]] constexpr unsigned rate() const { return block_length / packing; }

  // Returns the permutations that hashing a row of that length takes.
  [[nodiscard]] constexpr uint64_t blocks_of(uint64_t length) const {
    return (length + block_length - (padding == Padding::none ? 1 : 0)) / block_length;
  }
};

inline constexpr auto hashes = std::to_array<Hash>({
    {.id = HashId::poseidon2_bn254,
     .name = "poseidon2-bn254",
     .sponge = PermutationId::poseidon2_bn254_width3,
     .compression = PermutationId::poseidon2_bn254_width2,
     .data_field = FieldId::babybear,
     .digest_length = 1,
     .block_length = 16,
     .packing = 8,
     .padding = Padding::none,
     .heights = Heights::powers_of_two,
     .transcripts = Transcripts::plain},
    {.id = HashId::poseidon2_babybear,
     .name = "poseidon2-babybear",
     .sponge = PermutationId::poseidon2_babybear,
     .compression = PermutationId::poseidon2_babybear,
     .data_field = FieldId::babybear,
     .digest_length = 8,
     .block_length = 8,
     .padding = Padding::none,
     .heights = Heights::any,
     .transcripts = Transcripts::plain_or_length_tagged},
    {.id = HashId::poseidon2_koalabear,
     .name = "poseidon2-koalabear",
     .sponge = PermutationId::poseidon2_koalabear,
     .compression = PermutationId::poseidon2_koalabear,
     .data_field = FieldId::koalabear,
     .digest_length = 8,
     .block_length = 8,
     .padding = Padding::none,
     .heights = Heights::any,
     .transcripts = Transcripts::plain_or_length_tagged},
    {.id = HashId::tip5,
     .name = "tip5",
     .sponge = PermutationId::tip5,
     .compression = PermutationId::tip5,
     .data_field = FieldId::goldilocks,
     .digest_length = 5,
     .block_length = 10,
     .padding = Padding::one_then_zeros,
     .heights = Heights::powers_of_two,
     .transcripts = Transcripts::none},
});
static_assert(is_in_order(hashes));

constexpr const Hash& hash_of(HashId id) { return hashes[static_cast<size_t>(id)]; }

constexpr bool has_transcript(const Hash& hash) { return hash.transcripts != Transcripts::none; }

}  // namespace zkgpu
