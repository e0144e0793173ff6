// Instances of Poseidon2 (Grassi, Khovratovich and Schofnegger, https://eprint.iacr.org/2023/323). It applies
// the external matrix, the initial full rounds, the partial rounds, and the final full rounds. A full round
// adds a constant to each word, raises each to the S-box's power, and applies the external matrix. A partial
// round adds a constant to the first word alone, raises that word to the power, and applies the internal
// matrix.
#pragma once

#include <optional>
#include <vector>

#include "engine/math/permutation_kind.hpp"

namespace zkgpu {

// All elements are canonical.
struct Poseidon2 {
  static constexpr unsigned most_rounds = 256, most_sbox_degree = 127;

  FieldId field{};
  unsigned sbox_degree = 0;
  // The external matrix multiplies each four words by this block, given by rows, and then adds the sum of the
  // fours to each. At widths 2 and 3 it just adds the sum of the words.
  std::vector<Element> block;
  std::vector<Element> diagonal;  // the internal matrix is s_i <- diagonal_i s_i + sum(s)
  unsigned initial_rounds = 0, partial_rounds = 0, final_rounds = 0;
  // The round constants come in the order of use: one for each word in a full round, and one in a partial
  // round.
  std::vector<Element> round_constants;

  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(diagonal.size()); }
  [[nodiscard]] unsigned rounds() const { return initial_rounds + partial_rounds + final_rounds; }
  [[nodiscard]] bool is_partial(unsigned round) const {
    return round >= initial_rounds && round < initial_rounds + partial_rounds;
  }
  // Whether the block is circ(2 3 1 1), which takes only additions.
  [[nodiscard]] bool has_usual_block() const;

  friend bool operator==(const Poseidon2&, const Poseidon2&) = default;
};

// numerator / 2^halvings
struct Dyadic {
  int numerator = 0;
  unsigned halvings = 0;
};

// The S-box, round counts and diagonal of a published instance, for which the shaders are specialised.
struct Poseidon2Layers {
  PermutationId id;
  unsigned sbox_degree;
  unsigned full_rounds;
  unsigned partial_rounds;
  std::array<Dyadic, 24> diagonal;
};

// Returns null unless the permutation is a Poseidon2.
const Poseidon2Layers* poseidon2_layers(PermutationId id);
// Returns the published instance of that field and width, or null.
const Poseidon2Layers* poseidon2_layers(FieldId field, size_t width);

// Both return the instance that has these layers, but without_constants leaves its round constants empty.
Poseidon2 without_constants(const Poseidon2Layers& layers);
Poseidon2 published_instance(const Poseidon2Layers& layers);

// An instance as its user gives it. What is absent is as in the published one of that field and width.
struct Poseidon2Request {
  using Rows = std::vector<std::vector<Element>>;

  FieldId field{};
  Rows initial{};
  std::vector<Element> partial{};
  Rows final{};
  std::optional<uint64_t> sbox_degree{};
  std::optional<Rows> block{};
  std::optional<std::vector<Element>> diagonal{};
};

// Throws if the request describes no valid instance, or one past the limits.
Poseidon2 requested_instance(const Poseidon2Request& request);

}  // namespace zkgpu
