// FRI proofs as Triton VM and Plonky3 make them: their parameters, their shapes and their contents.
#pragma once

#include "engine/ops/opening.hpp"
#include "engine/ops/tree.hpp"

namespace zkgpu {

constexpr bool has_fri(const Prover& prover) { return prover.fri.has_value(); }
// Whether a prover that has FRI runs it with that hash.
constexpr bool has_hash(const Prover& prover, const HashKind& hash) {
  return prover.tree->hash ? prover.tree->hash == hash.id : hash.heights == Heights::any;
}

// Triton VM has only the first four.
struct FriParameters {
  static constexpr uint64_t most_queries = 4096, most_arity = 256;

  const Prover* prover = nullptr;
  Hash hash{};
  uint64_t blowup = 0;
  uint64_t queries = 0;
  uint64_t arity = 2;  // the largest of a round
  uint64_t final_length = 1;
  uint64_t commit_bits = 0;
  uint64_t query_bits = 0;
  uint64_t cap_height = 0;
  bool full_paths = false;

  [[nodiscard]] bool opens_traces() const { return prover->fri->subject == FriSubject::traces; }
  [[nodiscard]] const Field& field() const { return field_of(hash.data_field); }
  [[nodiscard]] const Extension& extension() const;
  [[nodiscard]] Siblings siblings() const;

  // Returns the tree in which a round commits to a codeword that it folds by that arity.
  [[nodiscard]] TreeParameters codeword_tree(uint64_t length, uint64_t round_arity) const;
};

// The prover must have a convention for FRI.
FriParameters default_parameters(const Prover& prover, const Hash& hash);
// Throws where one is out of range, or the hash is not the prover's.
void check_parameters(const FriParameters& parameters);
// Lists those that the prover has, but for the hash's instances.
std::vector<Setting> settings_of(const FriParameters& parameters);

// A matrix whose columns hold polynomials' values on a coset, in natural order.
struct Trace {
  MatrixSize size;
  Element shift = 1;
  uint64_t points = 2;  // it is opened at zeta, and perhaps at the next row's point
  friend bool operator==(const Trace&, const Trace&) = default;
};

// The traces of one commitment.
using TraceBatch = std::vector<Trace>;

// Returns the traces of all batches, in order.
std::vector<Trace> traces_of(std::span<const TraceBatch> batches);

// What a proof is about: Plonky3's batches, or the length of Triton VM's codeword.
struct FriStatement {
  FriParameters parameters;
  std::vector<TraceBatch> batches{};
  uint64_t codeword_length = 0;

  [[nodiscard]] uint64_t first_length() const;
  [[nodiscard]] std::vector<uint64_t> round_arities() const;
  [[nodiscard]] uint64_t last_length() const;
  [[nodiscard]] TreeParameters batch_tree(const TraceBatch& batch) const;
  // Returns the points at which a trace is opened.
  [[nodiscard]] std::vector<ExtensionElement> points_of(const Trace& trace,
                                                        const ExtensionElement& zeta) const;
};

// Throws where no proof can be made of it.
void check_statement(const FriStatement& statement);
// Throws where a point would make the prover divide by zero.
void check_zeta(const FriStatement& statement, const ExtensionElement& zeta);

struct FriRound {
  std::vector<Digest> cap;
  uint64_t arity = 2;
  Element witness{};
  ExtensionElement challenge{};
  // For each query, a `rows` has the entries that are folded with its own. Each is a row.
  Openings openings{};
};

struct FriBatch {
  std::vector<Digest> cap;
  std::vector<std::vector<std::vector<ExtensionElement>>> evaluations{};  // by trace, point and column
  Openings openings{};
};

struct FriProof {
  FriStatement statement;
  std::vector<FriRound> rounds{};
  std::vector<ExtensionElement> polynomial{};
  std::vector<uint64_t> indices{};

  // These are Plonky3's.
  std::vector<FriBatch> batches{};
  ExtensionElement zeta{}, alpha{};
  Element witness{};

  // These are Triton VM's.
  Openings first{};
  Digest last_root{};
  std::vector<ExtensionElement> last_codeword{};

  // Returns the digests that a verifier must trust: each batch's cap, or the first codeword's root.
  [[nodiscard]] std::vector<Digest> commitments() const;
};

// Returns the shape of those digests.
Shape commitments_shape(const FriStatement& statement);

}  // namespace zkgpu
