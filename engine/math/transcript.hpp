// The duplex transcripts of OpenVM and Plonky3.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "engine/math/hash.hpp"

namespace zkgpu {

enum class Duplex {
  plain,
  length_tagged,  // before a permutation, clears the unused rate and adds the input's length to the next word
};

// The permutation that observing one more element w and then sampling comes to: its input is `state` with
// w * weight added to state[slot].
struct NextPermutation {
  std::vector<Element> state;
  unsigned slot = 0;
  Element weight = 1;
};

// A sponge as a prover saves it, with the elements that it has observed since.
struct SavedSponge {
  std::vector<Element> state;
  uint64_t absorbed = 0;
  std::vector<Element> pending{};
};

struct Observe {
  std::vector<Element> elements;
};
struct ObserveDigest {
  std::vector<Element> digest;
};
struct Sample {
  uint64_t count = 0;
};

// What has happened to a transcript since its zero state.
using Script = std::vector<std::variant<Observe, ObserveDigest, Sample>>;

using TranscriptStart = std::variant<SavedSponge, Script>;

// Elements are of the hash's data field; the state and digests are of its state field. All must be canonical.
class Transcript {
 public:
  // Starts from the zero state. Throws where the hash has no transcript, or none with that rule.
  Transcript(HashId hash, Duplex duplex);
  // Starts from a saved state, into which `absorbed` words have been written. Throws where they do not suit
  // the hash.
  Transcript(HashId hash, Duplex duplex, std::vector<Element> state, uint64_t absorbed);

  void observe(const Element& element);
  // Throws where the digest has another length than the hash's.
  void observe_digest(std::span<const Element> digest);
  Element sample();

  [[nodiscard]] HashId hash() const { return hash_.id; }
  [[nodiscard]] NextPermutation next_permutation() const;

 private:
  void absorb(const Element& word);
  Element squeeze();
  void duplex();
  void flush();
  void apply_rule(std::vector<Element>& state, unsigned absorbed) const;

  Hash hash_;
  Duplex duplex_;
  std::vector<Element> state_;
  unsigned absorbed_ = 0;
  unsigned ready_ = 0;            // words of the rate that are still to be squeezed, from the top down
  std::vector<Element> pending_;  // observed, and too few to fill a word
  std::vector<Element> samples_;  // the unused digits of the last word squeezed, the next one last
};

}  // namespace zkgpu
