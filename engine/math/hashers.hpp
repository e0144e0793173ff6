// One type for each hash, for loops over many rows.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/math/hash.hpp"
#include "engine/math/poseidon2.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {

// The sum of element(i) 2^(31 i) for i < count: how poseidon2-bn254 puts up to eight elements into one word.
template <class Source>
Element pack(unsigned count, const Source& element) {
  Element word;
  for (unsigned i = count; i-- > 0;) word.multiply_add(uint64_t{1} << Hash::packed_bits, element(i));
  return word;
}

template <HashId Id, class StateField, class DataField>
struct Hasher {
  static constexpr const Hash& hash = hash_of(Id);
  using F = StateField;
  using DataWord = typename DataField::Word;
  using State = std::array<F, hash.state_length>;
  using Node = std::array<F, hash.digest_length>;

  // element(i) is the row's canonical DataWord i. Input overwrites the state, and words that a short last
  // block does not reach keep their values.
  template <class Source>
  static Node hash_row(uint64_t width, const Source& element) {
    // Tip5 alone pads: with a one, and zeros to the end of the block.
    const uint64_t length = Id == HashId::tip5 ? (width / hash.block_length + 1) * hash.block_length : width;
    const auto padded = [&](uint64_t i) { return i < width ? element(i) : DataWord{i == width}; };
    State state;
    for (uint64_t next = 0; next < length;) {
      for (unsigned slot = 0; slot < hash.rate() && next < length; ++slot) {
        const auto count = static_cast<unsigned>(std::min<uint64_t>(hash.packing(), length - next));
        if constexpr (hash.packing() == 1) {
          state[slot] = F::from_word(padded(next));
        } else {
          state[slot] = F::from(pack(count, [&](unsigned i) { return element(next + i); }));
        }
        next += count;
      }
      permute(state);
    }
    return leading_node(state);
  }

  static Node compress(const Node& left, const Node& right) {
    // Poseidon2's state is exactly the two digests. Tip5 fills its capacity with ones.
    std::array<F, Id == HashId::tip5 ? hash.state_length : 2 * hash.digest_length> state;
    state.fill(F::from(1));
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), state.begin()));
    permute(state);
    return leading_node(state);
  }

 private:
  static Node leading_node(std::span<const F> state) {
    Node node;
    std::copy_n(state.begin(), node.size(), node.begin());
    return node;
  }
};

// Calls `action` with a value of the hash's type: with_hasher(id, [&]<class H>(H) { ... }).
template <class Action>
decltype(auto) with_hasher(HashId id, Action&& action) {
  switch (id) {
    case HashId::poseidon2_bn254:
      return action(Hasher<HashId::poseidon2_bn254, Bn254, BabyBear>{});
    case HashId::poseidon2_babybear:
      return action(Hasher<HashId::poseidon2_babybear, BabyBear, BabyBear>{});
    case HashId::poseidon2_koalabear:
      return action(Hasher<HashId::poseidon2_koalabear, KoalaBear, KoalaBear>{});
    case HashId::tip5:
      break;
  }
  return action(Hasher<HashId::tip5, Goldilocks, Goldilocks>{});
}

}  // namespace zkgpu
