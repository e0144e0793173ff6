// The hashes: how rows, trees and transcripts are built on permutations.
#pragma once

#include <algorithm>

#include "engine/base/parameter.hpp"
#include "engine/math/permutation.hpp"

namespace zkgpu {

enum class HashId {
  poseidon2_bn254,
  poseidon2_babybear,
  poseidon2_koalabear,
  tip5,
  poseidon2_goldilocks,
  keccak_babybear,
  keccak_koalabear,
};

// The padding follows the last element of a row. With none, the words that a short block does not reach keep
// their values.
enum class Padding { none, one_then_zeros };

// The heights of the matrices that a tree commits to. A tree that takes any height also takes several
// matrices.
enum class Heights { powers_of_two, any };

// The transcripts of transcript.hpp in which provers run the hash.
enum class Transcripts { plain_duplex, plain_or_length_tagged_duplex, list_sponge, byte_sponge };

struct HashKind {
  HashId id;
  std::string_view name;  // which the same hash over another field shares
  PermutationId usual_sponge;
  PermutationId usual_compression;
  std::optional<PermutationId> wider{};  // its family's other published permutation
  FieldId data_field;                    // of the rows that it hashes
  unsigned digest_length;
  unsigned packing = 1;  // the data elements in one word of the state
  Padding padding = Padding::none;
  Heights heights = Heights::any;
  bool groups_rows = true;  // whether a leaf may hold several rows
  // Whether the prover's leaves may be digests as they are, as in Triton VM. Other trees always hash a leaf.
  bool binds_digests = false;
  Transcripts transcripts;

  // Data elements that are packed into one field element lie this many bits apart.
  static constexpr unsigned packed_bits = 31;

  [[nodiscard]] constexpr FieldId state_field() const { return permutation_of(usual_sponge).field; }
  [[nodiscard]] constexpr bool has_lanes() const { return permutation_of(usual_sponge).has_lanes(); }
};

inline constexpr auto hashes = std::to_array<HashKind>({
    {.id = HashId::poseidon2_bn254,
     .name = "poseidon2-bn254",
     .usual_sponge = PermutationId::poseidon2_bn254_width3,
     .usual_compression = PermutationId::poseidon2_bn254_width2,
     .data_field = FieldId::babybear,
     .digest_length = 1,
     .packing = 8,
     .heights = Heights::powers_of_two,
     .transcripts = Transcripts::plain_duplex},
    {.id = HashId::poseidon2_babybear,
     .name = "poseidon2-babybear",
     .usual_sponge = PermutationId::poseidon2_babybear,
     .usual_compression = PermutationId::poseidon2_babybear,
     .wider = PermutationId::poseidon2_babybear_width24,
     .data_field = FieldId::babybear,
     .digest_length = 8,
     .transcripts = Transcripts::plain_or_length_tagged_duplex},
    {.id = HashId::poseidon2_koalabear,
     .name = "poseidon2-koalabear",
     .usual_sponge = PermutationId::poseidon2_koalabear,
     .usual_compression = PermutationId::poseidon2_koalabear,
     .wider = PermutationId::poseidon2_koalabear_width24,
     .data_field = FieldId::koalabear,
     .digest_length = 8,
     .transcripts = Transcripts::plain_or_length_tagged_duplex},
    {.id = HashId::tip5,
     .name = "tip5",
     .usual_sponge = PermutationId::tip5,
     .usual_compression = PermutationId::tip5,
     .data_field = FieldId::goldilocks,
     .digest_length = 5,
     .padding = Padding::one_then_zeros,
     .heights = Heights::powers_of_two,
     .binds_digests = true,
     .transcripts = Transcripts::list_sponge},
    {.id = HashId::poseidon2_goldilocks,
     .name = "poseidon2-goldilocks",
     .usual_sponge = PermutationId::poseidon2_goldilocks,
     .usual_compression = PermutationId::poseidon2_goldilocks,
     .wider = PermutationId::poseidon2_goldilocks_width12,
     .data_field = FieldId::goldilocks,
     .digest_length = 4,
     .groups_rows = false,
     .transcripts = Transcripts::plain_or_length_tagged_duplex},
    {.id = HashId::keccak_babybear,
     .name = "keccak",
     .usual_sponge = PermutationId::keccak_babybear,
     .usual_compression = PermutationId::keccak_babybear,
     .data_field = FieldId::babybear,
     .digest_length = 4,
     .packing = 2,
     .groups_rows = false,
     .transcripts = Transcripts::byte_sponge},
    {.id = HashId::keccak_koalabear,
     .name = "keccak",
     .usual_sponge = PermutationId::keccak_koalabear,
     .usual_compression = PermutationId::keccak_koalabear,
     .data_field = FieldId::koalabear,
     .digest_length = 4,
     .packing = 2,
     .groups_rows = false,
     .transcripts = Transcripts::byte_sponge},
});
static_assert(is_in_order(hashes));

constexpr const HashKind& hash_of(HashId id) { return hashes[static_cast<size_t>(id)]; }

constexpr bool has_proof_of_work(const HashKind& hash) {
  return hash.transcripts != Transcripts::list_sponge;
}

// Whether other hashes have its name, so that only a field tells which is meant.
constexpr bool needs_field(const HashKind& hash) {
  return std::ranges::count(hashes, hash.name, &HashKind::name) > 1;
}
// Returns the hash that has the name of `named` and works over `field`. The field matters only where several
// hashes share the name; then this throws if the field is missing or none of theirs.
HashId hash_over(const HashKind& named, std::optional<FieldId> field);

// A user's own instances of Poseidon2.
struct Instances {
  std::optional<Permutation> all{};   // takes the place of the hash's permutation
  std::optional<Permutation> rows{};  // a wider one, which hashes rows
  bool challenger_takes_rows = false;
};

// Throws unless the hash is a Poseidon2 that takes other instances.
void check_takes_instances(const HashKind& hash, Parameter asked);

using Digest = std::vector<Element>;

// A hash with the permutations that it runs on.
struct Hash : HashKind {
  // Throws where the instances do not suit the hash.
  Hash(HashId kind = {},
       const Instances& instances = {});  // NOLINT(google-explicit-constructor): as Permutation

  Permutation sponge;  // of rows
  // parent = the first digest_length words of compression(left, right, filler), where the filler words are
  // ones, or zeros in Keccak.
  Permutation compression;
  Permutation challenger;  // of transcripts

  // Returns the number of data elements that one permutation absorbs.
  [[nodiscard]] unsigned block_length() const { return sponge.rate * packing; }
  // Returns the number of permutations that hash a row of `length` elements.
  [[nodiscard]] uint64_t blocks_of(uint64_t length) const {
    return (length + block_length() - (padding == Padding::none ? 1 : 0)) / block_length();
  }

  // A label names a user's instance, and is empty where there is none.
  [[nodiscard]] std::string_view constants_label() const { return compression.label(); }
  [[nodiscard]] std::string_view row_constants_label() const {
    return sponge.width == compression.width ? "" : sponge.label();
  }

  // hash_row and compress are for single values. Bulk work uses hashers.hpp.
  [[nodiscard]] Digest hash_row(std::span<const Element> row) const;
  [[nodiscard]] Digest compress(std::span<const Element> left, std::span<const Element> right) const;

  friend bool operator==(const Hash& a, const Hash& b) {
    return a.id == b.id && a.sponge == b.sponge && a.compression == b.compression &&
           a.challenger == b.challenger;
  }
};

}  // namespace zkgpu
