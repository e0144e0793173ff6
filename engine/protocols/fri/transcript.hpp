// What the prover and the verifier of a FRI proof tell their transcript, and draw from it.
#pragma once

#include "engine/ops/fri.hpp"

namespace zkgpu {

inline void observe_cap(Transcript& transcript, std::span<const Digest> cap) {
  for (const Digest& digest : cap) transcript.observe_digest(digest);
}

inline void observe_evaluations(Transcript& transcript, std::span<const FriBatch> batches) {
  for (const FriBatch& batch : batches) {
    for (const auto& of_trace : batch.evaluations) {
      for (const std::vector<ExtensionElement>& at_point : of_trace) {
        for (const ExtensionElement& value : at_point) transcript.observe(value);
      }
    }
  }
}

// Plonky3 observes the rounds' arities after the coefficients. Triton VM observes the last root before them,
// and encodes them as its proof item of number 5, with the lengths of what follows.
inline void observe_ending(Transcript& transcript, const FriProof& proof) {
  std::vector<Element> elements;
  for (const ExtensionElement& entry : proof.polynomial)
    elements.insert(elements.end(), entry.begin(), entry.end());
  if (proof.statement.parameters.opens_traces()) {
    for (const FriRound& round : proof.rounds) elements.emplace_back(floor_log2(round.arity));
  } else {
    transcript.observe_digest(proof.last_root);
    elements.insert(elements.begin(), {5, elements.size() + 2, elements.size() + 1, proof.polynomial.size()});
  }
  transcript.observe(elements);
}

// Returns the low bits of the sample that follows a witness, which must be zero. With no bits there is no
// such step.
inline uint64_t observe_witness(Transcript& transcript, const Element& witness, uint64_t bits) {
  if (bits == 0) return 0;
  transcript.observe({&witness, 1});
  return transcript.sample_indices(1, static_cast<unsigned>(bits)).front();
}

inline std::vector<uint64_t> sample_queries(Transcript& transcript, const FriStatement& statement) {
  return transcript.sample_indices(statement.parameters.queries, floor_log2(statement.first_length()));
}

}  // namespace zkgpu
