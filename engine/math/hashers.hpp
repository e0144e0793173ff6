// Hashing with the type of the state's words known at compile time, for loops over many rows.
#pragma once

#include "engine/math/hash.hpp"
#include "engine/math/keccak.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {

// Calls `action` with the zero of the permutation's words: with_word(kind, [&]<class Word>(Word) { ... }).
decltype(auto) with_word(const PermutationKind& permutation, const auto& action) {
  return permutation.has_lanes() ? action(Lane{}) : with_field(permutation.field, action);
}

// Returns the sum of element_i 2^(31 i), which is how a hash packs elements into one of a larger field.
inline Element pack(std::span<const uint64_t> elements) {
  Element word;
  for (size_t i = elements.size(); i-- > 0;) word.multiply_add(uint64_t{1} << Hash::packed_bits, elements[i]);
  return word;
}

template <class Word>
class Hasher {
 public:
  // A digest is the first digest_length words of a node.
  using Node = std::array<Word, 8>;

  // The hash must outlive the hasher.
  explicit Hasher(const Hash& hash)
      : hash_(hash), sponge_(hash.sponge.rounds<Word>()), compression_(hash.compression.rounds<Word>()) {}

  // A sponge in overwrite mode. Each call of `next` gives the row's next element.
  [[nodiscard]] Node hash_row(uint64_t row_length, auto next) const {
    const uint64_t length =
        hash_.padding == Padding::none ? row_length : hash_.blocks_of(row_length) * hash_.block_length();
    State state;
    for (uint64_t done = 0; done < length;) {
      for (unsigned slot = 0; slot < hash_.sponge.rate && done < length; ++slot) {
        std::array<uint64_t, most_packed> elements{};
        for (unsigned i = 0; i < std::min(hash_.packing, most_packed) && done < length; ++i, ++done)
          elements[i] = done < row_length ? next() : uint64_t{done == row_length};
        state[slot] = word_of(elements);
      }
      sponge_(state.data());
    }
    return leading_node(state);
  }

  [[nodiscard]] Node compress(const Node& left, const Node& right) const {
    State state;
    state.fill(Word::from(has_lanes ? 0 : 1));
    std::copy_n(right.begin(), hash_.digest_length,
                std::copy_n(left.begin(), hash_.digest_length, state.begin()));
    compression_(state.data());
    return leading_node(state);
  }

 private:
  using State = std::array<Word, widest_state>;
  static constexpr bool has_lanes = std::is_same_v<Word, Lane>;
  static constexpr unsigned most_packed = has_lanes ? 2 : sizeof(Word) == sizeof(Element) ? 8 : 1;

  [[nodiscard]] Word word_of(const std::array<uint64_t, most_packed>& elements) const {
    if constexpr (has_lanes) {
      const Field& field = field_of(hash_.data_field);
      return {keccak::encode(field, elements[0]) | keccak::encode(field, elements[1]) << 32};
    } else {
      return Word::from(most_packed == 1 ? elements[0] : pack(elements));
    }
  }

  static Node leading_node(const State& state) {
    Node node;
    std::copy_n(state.begin(), node.size(), node.begin());
    return node;
  }

  const Hash& hash_;
  const Rounds<Word>& sponge_;
  const Rounds<Word>& compression_;
};

}  // namespace zkgpu
