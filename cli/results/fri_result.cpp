#include "cli/results/fri_result.hpp"

#include "engine/io/documents/fri_json.hpp"
#include "engine/protocols/fri/plonky3.hpp"
#include "engine/protocols/fri/triton.hpp"

namespace zkgpu::cli {
namespace {

const Hash& hash_in(const FriProof& proof) {
  return std::visit([](const auto& own) -> const Hash& { return own.statement.hash; }, proof);
}

std::vector<Digest> commitments_in(const FriProof& proof) {
  return std::visit([](const auto& own) { return own.commitments(); }, proof);
}

void expect_same(const auto& ours, const auto& theirs, std::string_view part,
                 std::optional<size_t> number = {}) {
  if (ours != theirs)
    throw mismatch(
        fmt::format("the proofs first differ in {}{}", part, number ? fmt::format(" {}", *number) : ""));
}

void compare_rounds(const std::vector<FriRound>& ours, const std::vector<FriRound>& theirs) {
  expect_same(ours.size(), theirs.size(), "the number of rounds");
  for (size_t i = 0; i < ours.size(); ++i) {
    expect_same(ours[i].arity, theirs[i].arity, "the arity of round", i);
    expect_same(ours[i].cap, theirs[i].cap, "the commitment of round", i);
    expect_same(ours[i].witness, theirs[i].witness, "the witness of round", i);
    expect_same(ours[i].challenge, theirs[i].challenge, "the challenge of round", i);
  }
}

// These two go in the order of the protocol, since each part depends on those before it.
void compare_proofs(const TritonProof& ours, const TritonProof& theirs) {
  expect_same(ours.statement.length, theirs.statement.length, "rows");
  compare_rounds(ours.rounds, theirs.rounds);
  expect_same(ours.last_codeword, theirs.last_codeword, "the last codeword");
  expect_same(ours.last_root, theirs.last_root, "the last root");
  expect_same(ours.polynomial, theirs.polynomial, "the polynomial");
  expect_same(ours.indices, theirs.indices, "the indices");
  expect_same(ours.first, theirs.first, "the values or siblings of the first codeword");
}

void compare_proofs(const Plonky3Proof& ours, const Plonky3Proof& theirs) {
  expect_same(ours.statement.batches, theirs.statement.batches, "the matrices' sizes, shifts or points");
  expect_same(ours.statement.full_paths, theirs.statement.full_paths, "full_paths");
  const auto in_each_batch = [&](auto member, std::string_view part) {
    for (size_t i = 0; i < ours.batches.size(); ++i)
      expect_same(ours.batches[i].*member, theirs.batches[i].*member, part, i);
  };
  in_each_batch(&FriBatch::cap, "the commitment of batch");
  expect_same(ours.zeta, theirs.zeta, "zeta");
  in_each_batch(&FriBatch::evaluations, "the evaluations of batch");
  expect_same(ours.batch_witness, theirs.batch_witness, "the witness before alpha");
  expect_same(ours.alpha, theirs.alpha, "alpha");
  compare_rounds(ours.rounds, theirs.rounds);
  expect_same(ours.polynomial, theirs.polynomial, "the polynomial");
  expect_same(ours.witness, theirs.witness, "the witness before the queries");
  expect_same(ours.indices, theirs.indices, "the indices");
  in_each_batch(&FriBatch::openings, "the values or siblings of batch");
}

}  // namespace

FriResult::FriResult(const Options& step_options, FriProof contents)
    : Result(step_options, {{}, io::Format::json}), proof(std::move(contents)) {
  format.shape = std::visit([](const auto& own) { return commitments_shape(own.statement); }, proof);
  settings = std::visit([](const auto& own) { return settings_of(own.statement); }, proof);
  kind = "FRI proof" + io::labels_json(hash_in(proof));
  left_out_of_values = "the proof";
}

Data FriResult::values() const { return matrix_of_rows(shape(), commitments_in(proof)); }

std::optional<std::string> FriResult::json() const { return io::fri_json(proof); }

std::optional<Expectation> FriResult::read_stored(const io::Source& source, io::Excess excess) const {
  io::FriDocument document = io::read_fri_document(source, excess);
  io::check_labels(document.labels, hash_in(proof), source.name());
  const auto stored = std::make_shared<FriResult>(options, std::move(document.proof));
  return Expectation{digest_list(hash_in(stored->proof), commitments_in(stored->proof)), stored->settings,
                     stored};
}

void FriResult::compare_contents(const Expectation& expected, Session& session) const {
  if (!expected.whole || expected.whole->fri_proof() == nullptr) return compare_values(expected, session);
  // The settings have matched, so both are one prover's.
  const auto compare_with = [&]<class Proof>(const Proof& ours) {
    const auto& theirs = std::get<Proof>(*expected.whole->fri_proof());
    compare_proofs(ours, theirs);
    for (size_t i = 0; i < ours.rounds.size(); ++i)
      expect_same(ours.rounds[i].openings, theirs.rounds[i].openings, "the values or siblings of round", i);
  };
  std::visit(compare_with, proof);
}

}  // namespace zkgpu::cli
