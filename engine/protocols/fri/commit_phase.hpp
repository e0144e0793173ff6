// The loop that both FRI protocols share (Ben-Sasson, Bentov, Horesh and Riabzev, ICALP 2018). In each round:
//
// 1. Commit to the codeword, and observe the cap.
// 2. Find and observe a proof of work, if the rounds have one.
// 3. Sample a challenge, and fold the codeword with it.
#pragma once

#include "engine/protocols/fri/parameters.hpp"
#include "engine/protocols/merkle/prover.hpp"

namespace zkgpu {

struct CommitPhase {
  std::vector<FriRound> rounds{};  // with no openings yet
  std::vector<MerkleTree> trees{};
  Data last_codeword;
};

// `after_fold`, if there is one, returns the codeword that takes the place of each round's folded one.
CommitPhase run_commit_phase(Runner& runner, const FriParameters& parameters, const FriSchedule& schedule,
                             Transcript& transcript, Data codeword,
                             const std::function<Data(const Data&, const FriRound&)>& after_fold = {});
// Takes a verifier's transcript through the same steps. Throws a failed check where the rounds depart from
// them.
void replay_commit_phase(const FriParameters& parameters, const FriSchedule& schedule, Transcript& transcript,
                         std::span<const FriRound> rounds);

// The queries open every tree, so the device has to hold all the rounds' trees and the other ones at once,
// with their matrices. This throws unless it can, with room for any one of `problems` beside them.
void require_room(Runner& runner, const FriSchedule& schedule, std::vector<TreeParameters> other_trees,
                  std::span<const Problem> problems = {});

MerkleTree commit_to(Runner& runner, const TreeParameters& tree, const Data& codeword);
void observe_cap(Transcript& transcript, std::span<const Digest> cap);

// Both of these observe the witness. With no bits the witness is 0, and is not observed.
Element prove_work(Runner& runner, Transcript& transcript, uint64_t bits);
void verify_work(Transcript& transcript, const Element& witness, uint64_t bits);

// Returns the coefficients of the last codeword's interpolant, on the domain with no shift, less any trailing
// zeros.
std::vector<ExtensionElement> interpolate(Runner& runner, const FriParameters& parameters,
                                          const Data& codeword);

// Returns the coefficients of all the elements, one after another.
std::vector<Element> flattened(std::span<const ExtensionElement> elements);

// These two throw a failed check: unless each element has the extension's degree, or unless what the verifier
// drew from its transcript `agrees` with the proof.
void check_degrees(const Extension& extension, std::span<const ExtensionElement> elements);
void check_drawn(bool agrees, std::string_view what);

// Returns the value at z of the line through (x, at_x) and (-x, at_minus_x). A verifier folds single values
// with this, and so shares no code with the kernels or the reference.
ExtensionElement line_at(const FriParameters& parameters, const ExtensionElement& z, const Element& x,
                         const ExtensionElement& at_x, const ExtensionElement& at_minus_x);

}  // namespace zkgpu
