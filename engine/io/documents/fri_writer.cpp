#include "engine/data/region.hpp"
#include "engine/io/documents/array_printer.hpp"
#include "engine/io/documents/fri_json.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu::io {
namespace {

const ArrayPrinter print_array;

std::string own_members(const TritonProof& proof) {
  const auto openings = [](const Openings& opened) {
    std::vector<ExtensionElement> values;
    for (const PackedRows& rows : opened.rows) values.push_back(unpacked(rows).front());
    return fmt::format(R"("values": {}, "siblings": {})", print_array(values),
                       print_array(rows_of(opened.siblings.front())));
  };
  std::vector<std::string> rounds;
  for (const FriRound& round : proof.rounds) {
    rounds.push_back(fmt::format(R"({{"root": {}, "challenge": {}, {}}})", print_array(round.cap.front()),
                                 print_array(round.challenge), openings(round.openings)));
  }
  return fmt::format(R"("rows": {}, "first": {{{}}}, "rounds": [{}], "last": {{"root": {}, "codeword": {}}})",
                     proof.statement.length, openings(proof.first), fmt::join(rounds, ", "),
                     print_array(proof.last_root), print_array(proof.last_codeword));
}

std::string own_members(const Plonky3Proof& proof) {
  const Plonky3Statement& statement = proof.statement;
  const auto cap = [&](const std::vector<Digest>& digests) {
    return statement.cap_height > 0 ? "\"cap\": " + print_array(digests)
                                    : "\"root\": " + print_array(digests.front());
  };
  const auto openings = [&](const Openings& opened) {
    std::vector<std::vector<Digest>> lists;
    for (const Matrix& siblings : opened.siblings) lists.push_back(rows_of(siblings));
    std::vector<std::string> values;
    for (const PackedRows& rows : opened.rows) values.push_back(print_array(unpacked(rows)));
    return fmt::format(R"("values": [{}], "siblings": {})", fmt::join(values, ", "),
                       statement.full_paths ? print_array(lists) : print_array(lists.front()));
  };
  std::vector<std::string> batches, rounds;
  for (const FriBatch& batch : proof.batches) {
    std::vector<std::string> matrices;
    for (const Trace& trace : statement.batches[batches.size()]) {
      matrices.push_back(fmt::format(R"({{"rows": {}, "width": {}, "shift": {}, "evaluations": {}}})",
                                     trace.size.rows, trace.size.row_length, print_array(trace.shift),
                                     print_array(batch.evaluations[matrices.size()])));
    }
    batches.push_back(fmt::format(R"({{{}, "matrices": [{}], {}}})", cap(batch.cap),
                                  fmt::join(matrices, ", "), openings(batch.openings)));
  }
  for (const FriRound& round : proof.rounds) {
    rounds.push_back(fmt::format(R"({{{}, "arity": {}, "witness": {}, "challenge": {}, {}}})", cap(round.cap),
                                 round.arity, print_array(round.witness), print_array(round.challenge),
                                 openings(round.openings)));
  }
  const std::string batch_work = statement.prover->fri->describes_stages
                                     ? fmt::format(R"("batch_bits": {}, "batch_witness": {}, )",
                                                   statement.batch_bits, print_array(proof.batch_witness))
                                     : "";
  return fmt::format(
      R"("arity": {}, "final_length": {}, "commit_bits": {}, "query_bits": {}, "cap_height": {}, {})"
      R"("batches": [{}], "zeta": {}, {}"alpha": {}, "rounds": [{}], "witness": {})",
      statement.arity, statement.final_length, statement.commit_bits, statement.query_bits,
      statement.cap_height, statement.full_paths ? R"("full_paths": true, )" : "", fmt::join(batches, ", "),
      print_array(proof.zeta), batch_work, print_array(proof.alpha), fmt::join(rounds, ", "),
      print_array(proof.witness));
}

}  // namespace

std::string fri_json(const FriProof& proof) {
  const auto print = [](const auto& own) {
    const FriParameters& parameters = own.statement;
    return fmt::format(R"({{"like": "{}", "field": "{}", "hash": "{}"{}, "blowup": {}, "queries": {}, {}, )"
                       R"("polynomial": {}, "indices": [{}]}})",
                       parameters.prover->name, parameters.field().name, parameters.hash.name,
                       labels_json(parameters.hash), parameters.blowup, parameters.queries, own_members(own),
                       print_array(own.polynomial), fmt::join(own.indices, ", "));
  };
  return std::visit(print, proof) + "\n";
}

}  // namespace zkgpu::io
