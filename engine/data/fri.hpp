// FRI proofs as Triton VM and Plonky3 make them. A statement is what a proof is about, with all its
// parameters.
#pragma once

#include "engine/data/commitment.hpp"
#include "engine/math/extension.hpp"

namespace zkgpu {

struct Prover;

// The parameters that both protocols have.
struct FriParameters {
  static constexpr uint64_t most_queries = 4096;

  const Prover* prover = nullptr;
  Hash hash{};
  uint64_t blowup = 0;
  uint64_t queries = 0;

  [[nodiscard]] const Field& field() const { return field_of(hash.data_field); }
};

// One round commits to a codeword, and folds it by `arity`.
struct FriRound {
  std::vector<Digest> cap;
  uint64_t arity = 2;
  Element witness{};  // of the round's proof of work
  ExtensionElement challenge{};
  Openings openings{};  // for each query, the other entries that are folded with its own, one a row
};

// Triton VM proves that one codeword, of `length` entries, has a low degree.
struct TritonStatement : FriParameters {
  uint64_t length = 0;
};

struct TritonProof {
  TritonStatement statement;
  std::vector<FriRound> rounds{};
  Digest last_root{};
  std::vector<ExtensionElement> last_codeword{}, polynomial{};
  std::vector<uint64_t> indices{};
  Openings first{};  // each query's own entry of the first codeword

  // Returns what a verifier must trust: the first codeword's root.
  [[nodiscard]] std::vector<Digest> commitments() const {
    return rounds.empty() ? std::vector<Digest>{last_root} : rounds.front().cap;
  }
};

// A matrix whose columns hold polynomials' values on a coset, in natural order.
struct Trace {
  MatrixSize size;
  Element shift = 1;
  uint64_t points = 2;  // it is opened at zeta, and perhaps at the next row's point
  friend bool operator==(const Trace&, const Trace&) = default;
};

// The traces of one commitment.
using TraceBatch = std::vector<Trace>;

// Plonky3 commits to traces, and proves their values at a point.
struct Plonky3Statement : FriParameters {
  static constexpr uint64_t most_arity = 256;

  uint64_t query_bits = 0;
  uint64_t commit_bits = 0;
  uint64_t arity = 2;  // the largest of a round
  uint64_t final_length = 1;
  uint64_t cap_height = 0;
  bool full_paths = false;
  std::vector<TraceBatch> batches{};
  uint64_t batch_bits = 0;  // of the proof of work before alpha

  // Returns the traces of all batches, in order.
  [[nodiscard]] std::vector<Trace> traces() const {
    std::vector<Trace> all;
    for (const TraceBatch& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
    return all;
  }
};

struct FriBatch {
  std::vector<Digest> cap;
  std::vector<std::vector<std::vector<ExtensionElement>>> evaluations{};  // by trace, point and column
  Openings openings{};
};

struct Plonky3Proof {
  Plonky3Statement statement;
  std::vector<FriBatch> batches{};
  ExtensionElement zeta{}, alpha{};
  std::vector<FriRound> rounds{};
  std::vector<ExtensionElement> polynomial{};
  Element witness{};  // of the proof of work before the queries
  std::vector<uint64_t> indices{};
  Element batch_witness{};  // of the proof of work before alpha

  // Returns what a verifier must trust: each batch's cap.
  [[nodiscard]] std::vector<Digest> commitments() const {
    std::vector<Digest> digests;
    for (const FriBatch& batch : batches) digests.insert(digests.end(), batch.cap.begin(), batch.cap.end());
    return digests;
  }
};

using FriProof = std::variant<TritonProof, Plonky3Proof>;

}  // namespace zkgpu
