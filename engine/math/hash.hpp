// The hashes as data.
#pragma once

#include <array>
#include <string_view>

#include "engine/math/field.hpp"

namespace zkgpu {

enum class HashId { poseidon2_bn254, poseidon2_babybear, poseidon2_koalabear, tip5 };

struct Hash {
  HashId id;
  std::string_view name;
  FieldId data_field;   // of the rows that it hashes
  FieldId state_field;  // of its state and digests
  unsigned state_length;
  unsigned digest_length;
  unsigned block_length;  // the data elements that one permutation absorbs

  // The data elements that are packed into one word of the state, `packed_bits` apart.
  [[nodiscard]] constexpr unsigned packing() const { return data_field == state_field ? 1 : 8; }
  static constexpr unsigned packed_bits = 31;
  // The words of the state that input overwrites.
  [[nodiscard]] constexpr unsigned rate() const { return block_length / packing(); }
};

// In the order of HashId.
inline constexpr std::array<Hash, 4> hashes{{
    {HashId::poseidon2_bn254, "poseidon2-bn254", FieldId::babybear, FieldId::bn254, 3, 1, 16},
    {HashId::poseidon2_babybear, "poseidon2-babybear", FieldId::babybear, FieldId::babybear, 16, 8, 8},
    {HashId::poseidon2_koalabear, "poseidon2-koalabear", FieldId::koalabear, FieldId::koalabear, 16, 8, 8},
    {HashId::tip5, "tip5", FieldId::goldilocks, FieldId::goldilocks, 16, 5, 10},
}};

constexpr const Hash& hash_of(HashId id) { return hashes[static_cast<size_t>(id)]; }

}  // namespace zkgpu
