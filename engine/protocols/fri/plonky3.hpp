// The commit, open and verify of Plonky3's TwoAdicFriPcs. Codewords are in bit-reversed order.
#pragma once

#include "engine/protocols/fri/parameters.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Returns the prover's defaults, with no traces yet.
Plonky3Statement default_plonky3_statement(const FriParameters& parameters);
// Lists the parameters, but for the hash's instances, `full_paths` and the traces.
std::vector<Setting> settings_of(const Plonky3Statement& statement);

// These two throw bad input: where no proof can be made of the statement, or zeta would make the prover
// divide by zero.
void check_statement(const Plonky3Statement& statement);
void check_zeta(const Plonky3Statement& statement, const ExtensionElement& zeta);

FriSchedule schedule_of(const Plonky3Statement& statement);
// Returns the tree over a batch's low-degree extensions.
TreeParameters batch_tree(const Plonky3Statement& statement, const TraceBatch& batch);
// Returns the tree over a codeword, in which a row holds the entries that are folded together.
TreeParameters codeword_tree(const Plonky3Statement& statement, uint64_t length, uint64_t arity);
Shape commitments_shape(const Plonky3Statement& statement);
// Returns the points at which a trace is opened.
std::vector<ExtensionElement> points_of(const Plonky3Statement& statement, const Trace& trace,
                                        const ExtensionElement& zeta);

inline Siblings siblings_of(const Plonky3Statement& statement) {
  return statement.full_paths ? Siblings::full_paths : Siblings::shared_rising;
}

// A query follows its index's high bits. This returns where each lies in a list of `length` rows.
std::vector<uint64_t> positions_in(std::span<const uint64_t> indices, uint64_t first_length, uint64_t length);

// The prover and the verifier both observe these: the evaluations, the start of the rounds, and after the
// rounds the polynomial. Each comes with what that release of Plonky3 says of the proof's shape.
void observe_evaluations(Transcript& transcript, const Plonky3Proof& proof);
void observe_start_of_rounds(Transcript& transcript, const Plonky3Statement& statement,
                             const FriSchedule& schedule);
void observe_ending(Transcript& transcript, const Plonky3Proof& proof);

// `traces` are those of all batches, in order. `transcript` is as it stands before the proof. Where `zeta` is
// given, the transcript has already observed the commitments and sampled it.
Plonky3Proof prove_fri(Runner& runner, const Plonky3Statement& statement, Transcript transcript,
                       std::span<const Data> traces, const std::optional<ExtensionElement>& zeta = {});

// Runs on the CPU. Throws a failed check unless the proof holds for its own statement and commitments, which
// the caller must have reason to trust.
void verify_fri(const Plonky3Proof& proof, Transcript transcript,
                const std::optional<ExtensionElement>& zeta = {});

}  // namespace zkgpu
