// The Fiat-Shamir transcripts of OpenVM, Plonky3 and Triton VM.
#pragma once

#include <variant>

#include "engine/math/sponges.hpp"

namespace zkgpu {

// A sponge as a prover saves it, with the elements that it has observed since. For Keccak the state is the
// input so far, in 32-bit words.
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

using TranscriptStart = std::variant<Script, SavedSponge>;

// Elements are of the hash's data field, and the state and digests are its words. All must be canonical.
class Transcript {
 public:
  // Makes the transcript as it is after `start`. Throws if `start` or the duplex rule does not suit the hash.
  Transcript(const Hash& hash, Duplex duplex, const TranscriptStart& start = {});

  // Under Tip5 each call of observe pads, and each call of sample drops what it has not used. So two short
  // calls differ from one long call.
  void observe(std::span<const Element> elements);
  std::vector<Element> sample(size_t count);
  // Throws if the digest's length is not the hash's.
  void observe_digest(std::span<const Element> digest);
  // Returns `count` numbers below 2^bits, for bits <= 32.
  std::vector<uint64_t> sample_indices(size_t count, unsigned bits);

  [[nodiscard]] const Hash& hash() const { return hash_; }
  // Observes a proof of work, and returns the low bits of the sample that follows, which must be zero.
  uint64_t observe_witness(const Element& witness, unsigned bits);
  // Throws where the hash has no proof of work.
  [[nodiscard]] WitnessPlace witness_place() const;

 private:
  Hash hash_;
  bool squeezes_before_work_;
  std::variant<DuplexSponge, ListSponge, ByteSponge> sponge_;
};

}  // namespace zkgpu
