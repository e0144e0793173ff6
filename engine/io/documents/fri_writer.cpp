#include "engine/io/documents/array_printer.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::io {
namespace {

const ArrayPrinter print_array;

std::string cap_members(const FriParameters& parameters, const std::vector<Digest>& cap) {
  return parameters.cap_height > 0 ? "\"cap\": " + print_array(cap) : "\"root\": " + print_array(cap.front());
}

std::string opening_members(const FriParameters& parameters, const Openings& openings) {
  std::vector<std::string> values;
  for (const Rows& rows : openings.rows)
    values.push_back(parameters.opens_traces() ? print_array(rows) : print_array(rows.front()));
  std::vector<std::vector<Digest>> lists;
  for (const Matrix& siblings : openings.siblings) lists.push_back(rows_of(siblings));
  return fmt::format(R"("values": [{}], "siblings": {})", fmt::join(values, ", "),
                     parameters.full_paths ? print_array(lists) : print_array(lists.front()));
}

std::string rounds_json(const FriProof& proof) {
  const FriParameters& parameters = proof.statement.parameters;
  std::vector<std::string> rounds;
  for (const FriRound& round : proof.rounds) {
    const std::string own = parameters.opens_traces() ? fmt::format(R"("arity": {}, "witness": {}, )",
                                                                    round.arity, print_array(round.witness))
                                                      : "";
    rounds.push_back(fmt::format(R"({{{}, {}"challenge": {}, {}}})", cap_members(parameters, round.cap), own,
                                 print_array(round.challenge), opening_members(parameters, round.openings)));
  }
  return fmt::format("[{}]", fmt::join(rounds, ", "));
}

std::string batch_json(const FriParameters& parameters, const TraceBatch& traces, const FriBatch& batch) {
  std::vector<std::string> matrices;
  for (const Trace& trace : traces) {
    matrices.push_back(fmt::format(R"({{"rows": {}, "width": {}, "shift": {}, "evaluations": {}}})",
                                   trace.size.rows, trace.size.row_length, print_array(trace.shift),
                                   print_array(batch.evaluations[matrices.size()])));
  }
  return fmt::format(R"({{{}, "matrices": [{}], {}}})", cap_members(parameters, batch.cap),
                     fmt::join(matrices, ", "), opening_members(parameters, batch.openings));
}

std::string plonky3_members(const FriProof& proof) {
  const FriParameters& parameters = proof.statement.parameters;
  std::vector<std::string> batches;
  for (const TraceBatch& traces : proof.statement.batches)
    batches.push_back(batch_json(parameters, traces, proof.batches[batches.size()]));
  return fmt::format(
      R"("arity": {}, "final_length": {}, "commit_bits": {}, "query_bits": {}, "cap_height": {}, {})"
      R"("batches": [{}], "zeta": {}, "alpha": {}, "rounds": {}, "witness": {})",
      parameters.arity, parameters.final_length, parameters.commit_bits, parameters.query_bits,
      parameters.cap_height, parameters.full_paths ? R"("full_paths": true, )" : "", fmt::join(batches, ", "),
      print_array(proof.zeta), print_array(proof.alpha), rounds_json(proof), print_array(proof.witness));
}

std::string triton_members(const FriProof& proof) {
  return fmt::format(R"("rows": {}, "first": {{{}}}, "rounds": {}, "last": {{"root": {}, "codeword": {}}})",
                     proof.statement.codeword_length,
                     opening_members(proof.statement.parameters, proof.first), rounds_json(proof),
                     print_array(proof.last_root), print_array(proof.last_codeword));
}

}  // namespace

std::string fri_json(const FriProof& proof) {
  const FriParameters& parameters = proof.statement.parameters;
  return fmt::format(R"({{"like": "{}", "field": "{}", "hash": "{}"{}, "blowup": {}, "queries": {}, {}, )"
                     R"("polynomial": {}, "indices": [{}]}})"
                     "\n",
                     parameters.prover->name, parameters.field().name, parameters.hash.name,
                     labels_json(parameters.hash), parameters.blowup, parameters.queries,
                     parameters.opens_traces() ? plonky3_members(proof) : triton_members(proof),
                     print_array(proof.polynomial), fmt::join(proof.indices, ", "));
}

std::optional<std::string> first_difference(const FriProof& proof, const FriProof& expected) {
  if (proof.statement.batches != expected.statement.batches) return "the matrices' sizes, shifts or points";
  if (proof.statement.codeword_length != expected.statement.codeword_length) return "rows";
  if (proof.rounds.size() != expected.rounds.size()) return "the number of rounds";
  if (proof.statement.parameters.full_paths != expected.statement.parameters.full_paths) return "full_paths";

  std::optional<std::string> found;
  const auto compare = [&](auto member, std::string_view key) {
    if (!found && proof.*member != expected.*member) found = key;
  };
  const auto compare_item = [&](auto list, size_t i, auto member, fmt::format_string<size_t&> key) {
    if (!found && (proof.*list)[i].*member != (expected.*list)[i].*member) found = fmt::format(key, i);
  };
  const auto compare_each = [&](auto list, auto member, fmt::format_string<size_t&> key) {
    for (size_t i = 0; i < (proof.*list).size(); ++i) compare_item(list, i, member, key);
  };
  compare_each(&FriProof::batches, &FriBatch::cap, "the commitment of batch {}");
  compare(&FriProof::zeta, "zeta");
  compare_each(&FriProof::batches, &FriBatch::evaluations, "the evaluations of batch {}");
  compare(&FriProof::alpha, "alpha");
  for (size_t i = 0; i < proof.rounds.size(); ++i) {
    compare_item(&FriProof::rounds, i, &FriRound::arity, "the arity of round {}");
    compare_item(&FriProof::rounds, i, &FriRound::cap, "the commitment of round {}");
    compare_item(&FriProof::rounds, i, &FriRound::witness, "the witness of round {}");
    compare_item(&FriProof::rounds, i, &FriRound::challenge, "the challenge of round {}");
  }
  compare(&FriProof::last_codeword, "the last codeword");
  compare(&FriProof::last_root, "the last root");
  compare(&FriProof::polynomial, "the polynomial");
  compare(&FriProof::witness, "the witness before the queries");
  compare(&FriProof::indices, "the indices");
  compare_each(&FriProof::batches, &FriBatch::openings, "the values or siblings of batch {}");
  compare(&FriProof::first, "the values or siblings of the first codeword");
  compare_each(&FriProof::rounds, &FriRound::openings, "the values or siblings of round {}");
  return found;
}

}  // namespace zkgpu::io
