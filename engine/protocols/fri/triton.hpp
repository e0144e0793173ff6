// Triton VM's Fri::prove and Fri::verify. Codewords are in natural order, and each round folds by 2.
#pragma once

#include "engine/protocols/fri/parameters.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Throws bad input where no proof can be made of the statement.
void check_statement(const TritonStatement& statement);
FriSchedule schedule_of(const TritonStatement& statement);
// Returns the tree that commits to a codeword of that length. Its leaves are the entries themselves.
TreeParameters codeword_tree(const TritonStatement& statement, uint64_t length);
inline Shape commitments_shape(const TritonStatement& statement) { return digests_shape(statement.hash, 1); }

// `transcript` is as it stands before the proof. A codeword of too high a degree is a failed check, unless
// `unchecked`.
TritonProof prove_fri(Runner& runner, const TritonStatement& statement, Transcript transcript,
                      const Data& codeword, bool unchecked = false);

// Runs on the CPU. Throws a failed check unless the proof holds for its own statement and root, which the
// caller must have reason to trust.
void verify_fri(const TritonProof& proof, Transcript transcript);

}  // namespace zkgpu
