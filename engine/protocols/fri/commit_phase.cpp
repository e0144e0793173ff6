#include "engine/protocols/fri/commit_phase.hpp"

#include "engine/protocols/fri/grinding.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu {

CommitPhase run_commit_phase(Runner& runner, const FriParameters& parameters, const FriSchedule& schedule,
                             Transcript& transcript, Data codeword,
                             const std::function<Data(const Data&, const FriRound&)>& after_fold) {
  std::vector<FriRound> rounds;
  std::vector<MerkleTree> trees;
  for (const auto& [tree, arity] : schedule.rounds) {
    trees.push_back(commit_to(runner, tree, codeword));
    FriRound& round = rounds.emplace_back(FriRound{rows_of(trees.back().cap()), arity});
    observe_cap(transcript, round.cap);
    round.witness = prove_work(runner, transcript, schedule.work_bits);
    round.challenge = transcript.sample(extension_of(parameters).degree);
    const FriFoldRequest fold{.prover = parameters.prover,
                              .challenges = {round.challenge},
                              .arities = {arity},
                              .halvings_before = floor_log2(schedule.first_length / codeword.shape().rows)};
    codeword = runner.run(fri_fold_spec(fold, codeword.shape()), {&codeword, 1}).result.value();
    if (after_fold) codeword = after_fold(codeword, round);
  }
  return {std::move(rounds), std::move(trees), codeword};
}

void replay_commit_phase(const FriParameters& parameters, const FriSchedule& schedule, Transcript& transcript,
                         std::span<const FriRound> rounds) {
  check_count(rounds.size(), schedule.rounds.size(), "rounds");
  for (size_t i = 0; i < rounds.size(); ++i) {
    within(fmt::format("round {}", i), [&, &round = rounds[i], &planned = schedule.rounds[i]] {
      if (round.arity != planned.arity)
        throw failed_check("its arity is {}, not {}", round.arity, planned.arity);
      check_cap(planned.tree, round.cap);
      observe_cap(transcript, round.cap);
      verify_work(transcript, round.witness, schedule.work_bits);
      check_drawn(transcript.sample(extension_of(parameters).degree) == round.challenge, "another challenge");
    });
  }
}

void require_room(Runner& runner, const FriSchedule& schedule, std::vector<TreeParameters> other_trees,
                  std::span<const Problem> problems) {
  for (const FriSchedule::Round& round : schedule.rounds) other_trees.push_back(round.tree);
  std::vector<Shape> held;
  for (const TreeParameters& tree : other_trees) {
    for (const MatrixSize& size : tree.matrices) held.push_back({tree.field(), size.rows, size.row_length});
    held.push_back(digests_shape(tree.hash, 2 * tree.leaf_count()));
  }
  runner.require_room(held, problems);
}

MerkleTree commit_to(Runner& runner, const TreeParameters& tree, const Data& codeword) {
  return {runner, tree, {codeword.reshaped({tree.field(), tree.rows(), tree.row_length()})}};
}

void observe_cap(Transcript& transcript, std::span<const Digest> cap) {
  for (const Digest& digest : cap) transcript.observe_digest(digest);
}

Element prove_work(Runner& runner, Transcript& transcript, uint64_t bits) {
  if (bits == 0) return 0;
  const Element witness = find_witness(runner, grind_spec(transcript, bits));
  transcript.observe_witness(witness, static_cast<unsigned>(bits));
  return witness;
}

void verify_work(Transcript& transcript, const Element& witness, uint64_t bits) {
  if (bits == 0 ? witness != 0 : transcript.observe_witness(witness, static_cast<unsigned>(bits)) != 0)
    throw failed_check("{} is no witness of {} bits", to_string(witness), bits);
}

std::vector<ExtensionElement> interpolate(Runner& runner, const FriParameters& parameters,
                                          const Data& codeword) {
  const NttRequest inverse{.direction = Direction::inverse, .in_order = parameters.prover->fold->order};
  std::vector<ExtensionElement> coefficients =
      rows_of(runner.run(ntt_spec(inverse, codeword.shape()), {&codeword, 1}).result->matrix());
  while (!coefficients.empty() && coefficients.back() == extension_of(parameters).of(0))
    coefficients.pop_back();
  return coefficients;
}

std::vector<Element> flattened(std::span<const ExtensionElement> elements) {
  std::vector<Element> all;
  for (const ExtensionElement& element : elements) all.insert(all.end(), element.begin(), element.end());
  return all;
}

void check_degrees(const Extension& extension, std::span<const ExtensionElement> elements) {
  for (const ExtensionElement& element : elements)
    check_count(element.size(), extension.degree, "coefficients in an entry");
}

void check_drawn(bool agrees, std::string_view what) {
  if (!agrees)
    throw failed_check("the transcript gives {}", what).remedy("check the proof, and", parameter::transcript);
}

ExtensionElement line_at(const FriParameters& parameters, const ExtensionElement& z, const Element& x,
                         const ExtensionElement& at_x, const ExtensionElement& at_minus_x) {
  const Field& field = parameters.field();
  const Extension& extension = extension_of(parameters);
  const ExtensionElement slope =
      extension.scale(extension.subtract(at_x, at_minus_x), field.inverse(field.add(x, x)));
  return extension.add(extension.multiply(slope, extension.subtract(z, extension.of(x))), at_x);
}

}  // namespace zkgpu
