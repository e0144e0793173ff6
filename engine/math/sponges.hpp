// The three ways in which provers make a transcript of a permutation. transcript.hpp says what their calls
// mean.
#pragma once

#include "engine/math/hash.hpp"

namespace zkgpu {

enum class Duplex {
  plain,
  length_tagged,  // before a permutation, clears the unused rate and adds the input's length to the next word
  squeezing,      // Keccak's challenger alone has this rule: it draws a byte before it observes a witness
};

// The transcript's state just before it observes a proof-of-work witness. A duplex adds the witness times
// `weight` to state[slot], and permutes. Keccak's state has taken `slot` 32-bit words of its block, and the
// witness is the next.
struct WitnessPlace {
  std::vector<Element> state;
  unsigned slot = 0;
  Element weight = 1;
  friend bool operator==(const WitnessPlace&, const WitnessPlace&) = default;
};

// The duplex of OpenVM and Plonky3.
class DuplexSponge {
 public:
  DuplexSponge(const Hash& hash, Duplex duplex, std::vector<Element> state, unsigned absorbed);

  void observe(std::span<const Element> elements);
  void observe_digest(std::span<const Element> digest);
  std::vector<Element> sample(size_t count);
  std::vector<Element> sample_for_indices(size_t count) { return sample(count); }

  [[nodiscard]] WitnessPlace witness_place() const;

 private:
  void absorb(const Element& word);
  Element squeeze();
  Element squeeze_digit();
  void duplex();
  void flush();
  void apply_rule(std::vector<Element>& state, unsigned absorbed) const;

  Hash hash_;
  Duplex duplex_;
  std::vector<Element> state_;
  unsigned absorbed_ = 0;
  unsigned ready_ = 0;             // words of the rate that are still to be squeezed, from the top down
  std::vector<uint64_t> pending_;  // observed, and too few to fill a word
  std::vector<Element> digits_;    // the unused ones of the last word squeezed, the next one last
};

// Triton VM's sponge, which pads each list that it absorbs, and keeps nothing between calls but its state.
class ListSponge {
 public:
  ListSponge(const Hash& hash, std::vector<Element> state) : hash_(hash), state_(std::move(state)) {}

  void observe(std::span<const Element> elements);
  void observe_digest(std::span<const Element> digest);
  std::vector<Element> sample(size_t count);
  std::vector<Element> sample_for_indices(size_t count);

 private:
  Hash hash_;
  std::vector<Element> state_;
};

// Plonky3's serialising challenger over Keccak-256. To sample, it hashes all its input and draws bytes from
// the digest, which also becomes its new input. Bytes are always observed and drawn four at a time, so it
// works on 32-bit words.
class ByteSponge {
 public:
  explicit ByteSponge(const Hash& hash) : ByteSponge(hash, {std::vector<Element>(hash.challenger.width)}) {}
  ByteSponge(const Hash& hash, const WitnessPlace& place) : hash_(hash), place_(place) {}

  void observe_word(uint64_t word);
  void observe(std::span<const Element> elements);
  void observe_digest(std::span<const Element> digest);
  std::vector<Element> sample(size_t count);
  std::vector<Element> sample_for_indices(size_t count);

  [[nodiscard]] WitnessPlace witness_place() const { return place_; }

 private:
  void add_word(unsigned slot, uint64_t word);
  uint32_t draw();

  Hash hash_;
  WitnessPlace place_;
  std::vector<uint32_t> ready_;
};

}  // namespace zkgpu
