#include "engine/protocols/fri/triton.hpp"

#include "engine/protocols/fri/commit_phase.hpp"
#include "engine/protocols/merkle/verifier.hpp"
#include "engine/reference/backend.hpp"

namespace zkgpu {
namespace {

// Observes the last root and the polynomial, and samples the queries. The polynomial is encoded as Triton
// VM's proof item of number 5, with the lengths of what follows.
std::vector<uint64_t> sample_queries(Transcript& transcript, const TritonProof& proof) {
  transcript.observe_digest(proof.last_root);
  std::vector<Element> item = flattened(proof.polynomial);
  item.insert(item.begin(), {5, item.size() + 2, item.size() + 1, proof.polynomial.size()});
  transcript.observe(item);
  return transcript.sample_indices(proof.statement.queries, floor_log2(proof.statement.length));
}

// A query follows its index's low bits, and is folded with the entry half a codeword away.
std::vector<uint64_t> partners_of(std::span<const uint64_t> indices, uint64_t length) {
  std::vector<uint64_t> partners;
  for (const uint64_t index : indices) partners.push_back((index + length / 2) % length);
  return partners;
}

// This is the verifier's one step on more than single values, so the reference does its hashing and its NTT.
void verify_last_codeword(const TritonProof& proof, uint64_t length) {
  const TritonStatement& statement = proof.statement;
  const Extension& extension = extension_of(statement);
  check_count(proof.last_codeword.size(), length, "entries in the last codeword");
  check_degrees(extension, proof.last_codeword);
  const Data codeword = matrix_of_rows({statement.field().id, length, extension.degree}, proof.last_codeword);
  Runner cpu(reference::make_backend());
  if (row_of(commit_to(cpu, codeword_tree(statement, length), codeword).cap(), 0) != proof.last_root)
    throw failed_check("the last codeword does not have the last root");
  if (interpolate(cpu, statement, codeword) != proof.polynomial)
    throw failed_check("the polynomial is not the last codeword's interpolant");
  if (proof.polynomial.size() > length / statement.blowup) {
    throw failed_check("the degree is too high: the polynomial has {} coefficients, and {} are allowed",
                       proof.polynomial.size(), length / statement.blowup);
  }
}

}  // namespace

void check_statement(const TritonStatement& statement) {
  check_parameters(statement);
  check_length(statement.field(), statement.length, 1, "the codeword");
  if (statement.length < statement.blowup)
    throw bad_input("is more than the codeword's {} rows", statement.length)
        .about(parameter::blowup, statement.blowup);
}

// The rounds stop where the queries would reveal most of a codeword.
FriSchedule schedule_of(const TritonStatement& statement) {
  FriSchedule schedule{statement.length, statement.length};
  for (; schedule.last_length / statement.blowup > 2 * std::bit_floor(statement.queries);
       schedule.last_length /= 2)
    schedule.rounds.push_back({codeword_tree(statement, schedule.last_length), 2});
  return schedule;
}

TreeParameters codeword_tree(const TritonStatement& statement, uint64_t length) {
  return {statement.hash, {{length, extension_of(statement).degree}}, Leaves::digests};
}

TritonProof prove_fri(Runner& runner, const TritonStatement& statement, Transcript transcript,
                      const Data& codeword, bool unchecked) {
  check_statement(statement);
  const FriSchedule schedule = schedule_of(statement);
  const TreeParameters last_tree = codeword_tree(statement, schedule.last_length);
  require_room(runner, schedule, {last_tree});

  auto [rounds, trees, last] = run_commit_phase(runner, statement, schedule, transcript, codeword);
  TritonProof proof{.statement = statement,
                    .rounds = std::move(rounds),
                    .polynomial = interpolate(runner, statement, last)};
  if (const uint64_t most = schedule.last_length / statement.blowup;
      proof.polynomial.size() > most && !unchecked) {
    throw failed_check(
        "the codeword's degree is too high for a blowup of {}: it folds to {} coefficients, and {} are "
        "allowed",
        statement.blowup, proof.polynomial.size(), most)
        .remedy("check its domain and order, or give", parameter::unchecked);
  }
  proof.last_root = row_of(trees.emplace_back(commit_to(runner, last_tree, last)).cap(), 0);
  proof.last_codeword = rows_of(last.matrix());
  proof.indices = sample_queries(transcript, proof);

  std::vector<Query> queries{{&trees.front(), proof.indices}};
  for (size_t i = 0; i < proof.rounds.size(); ++i)
    queries.push_back({&trees[i], partners_of(proof.indices, statement.length >> i)});
  std::vector<Openings> answers = MerkleTree::open(queries, Siblings::shared_falling);
  proof.first = std::move(answers.front());
  for (size_t i = 0; i < proof.rounds.size(); ++i) proof.rounds[i].openings = std::move(answers[i + 1]);
  return proof;
}

void verify_fri(const TritonProof& proof, Transcript transcript) {
  const TritonStatement& statement = proof.statement;
  check_statement(statement);
  const Field& field = statement.field();
  const FriSchedule schedule = schedule_of(statement);
  replay_commit_phase(statement, schedule, transcript, proof.rounds);
  verify_last_codeword(proof, schedule.last_length);
  check_drawn(sample_queries(transcript, proof) == proof.indices, "other indices");

  within("the first codeword", [&] {
    check_openings(codeword_tree(statement, statement.length), proof.commitments(), proof.indices,
                   proof.first, Siblings::shared_falling);
  });
  std::vector<ExtensionElement> values;
  for (const PackedRows& rows : proof.first.rows) values.push_back(unpacked(rows).front());
  Element shift = statement.prover->fold->shift;
  for (size_t i = 0; i < proof.rounds.size(); ++i, shift = field.multiply(shift, shift)) {
    const FriRound& round = proof.rounds[i];
    const uint64_t length = statement.length >> i;
    within(fmt::format("round {}", i), [&] {
      check_openings(schedule.rounds[i].tree, round.cap, partners_of(proof.indices, length), round.openings,
                     Siblings::shared_falling);
    });
    const Element root = field.root(floor_log2(length));
    for (size_t query = 0; query < values.size(); ++query) {
      const Element x = field.multiply(shift, field.power(root, proof.indices[query] % length));
      values[query] =
          line_at(statement, round.challenge, x, values[query], unpacked(round.openings.rows[query]).front());
    }
  }
  for (size_t query = 0; query < values.size(); ++query) {
    if (values[query] != proof.last_codeword[proof.indices[query] % schedule.last_length])
      throw failed_check("query {} does not fold to the last codeword's value", query);
  }
}

}  // namespace zkgpu
