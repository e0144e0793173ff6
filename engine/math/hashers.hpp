// One type for each hash, for loops over many rows.
#pragma once

#include <algorithm>
#include <span>

#include "engine/math/poseidon2.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {

// Returns the sum of element(i) 2^(31 i) for i < count, which is how a hash packs elements into one word.
template <class Source>
Element pack(unsigned count, const Source& element) {
  Element word;
  for (unsigned i = count; i-- > 0;) word.multiply_add(uint64_t{1} << Hash::packed_bits, element(i));
  return word;
}

template <HashId Id>
struct Hasher {
  static constexpr const Hash& hash = hash_of(Id);
  using F = PrimeField<hash.state_field()>;
  using DataWord = typename PrimeField<hash.data_field>::Word;
  using Node = std::array<F, hash.digest_length>;

  // A sponge in overwrite mode. element(i) is the row's canonical DataWord i.
  template <class Source>
  static Node hash_row(uint64_t row_length, const Source& element) {
    const uint64_t length =
        hash.padding == Padding::none ? row_length : hash.blocks_of(row_length) * hash.block_length;
    const auto padded = [&](uint64_t i) { return i < row_length ? element(i) : DataWord{i == row_length}; };
    StateOf<hash.sponge> state;
    for (uint64_t next = 0; next < length;) {
      for (unsigned slot = 0; slot < hash.rate() && next < length; ++slot) {
        const auto count = static_cast<unsigned>(std::min<uint64_t>(hash.packing, length - next));
        if constexpr (hash.packing == 1) {
          state[slot] = F::from_word(padded(next));
        } else {
          state[slot] = F::from(pack(count, [&](unsigned i) { return padded(next + i); }));
        }
        next += count;
      }
      permute<hash.sponge>(state);
    }
    return leading_node(state);
  }

  static Node compress(const Node& left, const Node& right) {
    StateOf<hash.compression> state;
    state.fill(F::from(1));
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), state.begin()));
    permute<hash.compression>(state);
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
decltype(auto) with_hasher(HashId id, const auto& action) {
  return with_constant_id<hashes>(id, [&]<class Id>(Id) { return action(Hasher<Id::value>{}); });
}

}  // namespace zkgpu
