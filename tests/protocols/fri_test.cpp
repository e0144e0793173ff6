// The fixtures hold proofs to the provers' own. These tests are of what a verifier must not let through.
#include <gtest/gtest.h>

#include <regex>

#include "engine/data/random.hpp"
#include "engine/io/documents/fri_json.hpp"
#include "engine/protocols/fri/plonky3.hpp"
#include "engine/protocols/fri/triton.hpp"
#include "engine/reference/backend.hpp"
#include "tests/instances.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

Plonky3Statement of_traces(const Hash& hash) {
  Plonky3Statement statement{default_parameters(*find_named(provers, "plonky3"), hash)};
  statement.queries = statement.query_bits = 3;
  statement.commit_bits = 2;
  statement.arity = 4;
  statement.batches = {{{{16, 2}}, {{4, 1}, 1, 1}}, {{{16, 1}, 3, 1}}};
  return statement;
}

TritonStatement of_codeword(uint64_t length, uint64_t queries) {
  return {{find_named(provers, "triton"), HashId::tip5, 4, queries}, length};
}

Transcript empty_transcript(const FriParameters& parameters) {
  return {parameters.hash, duplex_rule(parameters.prover, parameters.hash)};
}

Matrix codeword_of_degree_below(uint64_t degree, uint64_t length) {
  Runner runner(reference::make_backend());
  const Data coefficients = random_matrix({FieldId::goldilocks, degree, 1, 3}, 1);
  const NttRequest request{.shift_kind = ShiftKind::generator, .padded_rows = length};
  return runner.run(ntt_spec(request, coefficients.shape()), {&coefficients, 1}).result->matrix();
}

Plonky3Proof prove(const Plonky3Statement& statement) {
  std::vector<Data> traces;
  for (const Trace& trace : statement.traces())
    traces.emplace_back(
        random_matrix({statement.field().id, trace.size.rows, trace.size.row_length}, traces.size()));
  Runner runner(reference::make_backend());
  return prove_fri(runner, statement, empty_transcript(statement), traces);
}

TritonProof prove(const TritonStatement& statement, uint64_t extra_degree = 0, bool unchecked = false) {
  Runner runner(reference::make_backend());
  const Data codeword =
      codeword_of_degree_below(statement.length / statement.blowup + extra_degree, statement.length);
  return prove_fri(runner, statement, empty_transcript(statement), codeword, unchecked);
}

void verify(const auto& proof) { verify_fri(proof, empty_transcript(proof.statement)); }

bool are_same(const TritonStatement& a, const TritonStatement& b) {
  return settings_of(a) == settings_of(b) && a.length == b.length;
}
bool are_same(const Plonky3Statement& a, const Plonky3Statement& b) {
  return settings_of(a) == settings_of(b) && a.batches == b.batches;
}

enum class Verdict { unreadable, other_statement, rejected, accepted };

// Judges as a verifier would who knows the statement, and nothing else.
template <class Proof>
Verdict judge(const std::string& text, const Proof& honest) {
  std::optional<Proof> proof;
  if (failure_in([&] {
        proof = std::get<Proof>(io::read_fri_document(io::Source::from_memory("d.json", text)).proof);
      }))
    return Verdict::unreadable;
  if (!are_same(proof->statement, honest.statement)) return Verdict::other_statement;
  const std::optional<Error> failure = failure_in([&] { verify(*proof); });
  EXPECT_TRUE(!failure || failure->failure() == Failure::check) << failure->what();
  return failure ? Verdict::rejected : Verdict::accepted;
}

// Returns where the value that opens at `start` ends.
size_t end_of_value(const std::string& text, size_t start) {
  int depth = 0;
  size_t at = start;
  for (; depth > 0 || std::string_view(",]}").find(text[at]) == std::string_view::npos; ++at)
    depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
  return at;
}

// Changes each number in turn, and drops and repeats the first item of each array.
void expect_every_change_rejected(const auto& statement) {
  const auto honest = prove(statement);
  const std::string text = io::fri_json(honest);
  ASSERT_EQ(judge(text, honest), Verdict::accepted);
  const auto judge_change = [&](size_t start, size_t end, const std::string& instead) {
    const Verdict verdict = judge(text.substr(0, start) + instead + text.substr(end), honest);
    EXPECT_NE(verdict, Verdict::accepted)
        << text.substr(start - std::min<size_t>(start, 60), end - start + 60) << " became " << instead;
    return verdict;
  };
  size_t elements = 0;
  const std::regex number(R"([\[ "](\d+)[,\]}"])");
  for (std::sregex_iterator match(text.begin(), text.end(), number), end; match != end; ++match) {
    const size_t start = match->position(1);
    const Verdict verdict =
        judge_change(start, start + match->length(1), std::to_string(std::stoull(match->str(1)) ^ 1));
    // An element is in quotes. Only a trace's shift is part of the statement, so the verifier itself has to
    // refuse the rest.
    if (text[start - 1] != '"' || text.substr(0, start).ends_with(R"("shift": ")")) continue;
    EXPECT_EQ(verdict, Verdict::rejected) << "the element at " << start;
    ++elements;
  }
  EXPECT_GT(elements, 30);
  for (size_t open = text.find('['); open != std::string::npos; open = text.find('[', open + 1)) {
    const size_t end = end_of_value(text, open + 1);
    if (end == open + 1) continue;
    judge_change(open + 1, text[end] == ',' ? end + 1 : end, "");
    judge_change(open + 1, open + 1, text.substr(open + 1, end - open - 1) + ", ");
  }
}

TEST(FriCheck, RejectsEveryChangeToAProofOfTraces) {
  expect_every_change_rejected(of_traces(HashId::poseidon2_goldilocks));
  Plonky3Statement other = of_traces(HashId::keccak_koalabear);
  other.cap_height = 1;
  other.final_length = 2;
  other.commit_bits = 0;
  other.full_paths = true;
  expect_every_change_rejected(other);
}

TEST(FriCheck, RejectsEveryChangeToAProofWithDescribedStages) {
  Plonky3Statement statement = of_traces(HashId::keccak_babybear);
  statement.prover = find_named(provers, "plonky3-0.8");
  statement.batch_bits = 2;
  expect_every_change_rejected(statement);
}

// With more queries than rows, some must meet.
TEST(FriCheck, RejectsEveryChangeWhereQueriesRepeatAndATraceHasOneRow) {
  Plonky3Statement statement = of_traces(HashId::poseidon2_babybear);
  statement.queries = 6;
  statement.batches = {{{{2, 1}}, {{1, 2}}}};
  expect_every_change_rejected(statement);
}

TEST(FriCheck, RejectsEveryChangeToAProofOfACodeword) {
  expect_every_change_rejected(of_codeword(64, 2));
  expect_every_change_rejected(of_codeword(8, 9));
}

TEST(FriCheck, AcceptsProofsUnderEveryHashOfPlonky3) {
  for (const Hash& hash : every_hash()) {
    if (hash.heights == Heights::any) EXPECT_NO_THROW(verify(prove(of_traces(hash)))) << hash.sponge.name;
  }
}

TEST(FriCheck, RejectsADegreeThatIsOneTooHigh) {
  EXPECT_FAILURE(prove(of_codeword(64, 2), 1), check, "degree is too high");
  EXPECT_FAILURE(verify(prove(of_codeword(64, 2), 1, true)), check, "degree is too high");
}

TEST(FriCheck, NeedsTheProversTranscriptAndZeta) {
  const Plonky3Proof proof = prove(of_traces(HashId::poseidon2_koalabear));
  Transcript other = empty_transcript(proof.statement);
  other.observe(std::array{Element{1}});
  EXPECT_FAILURE(verify_fri(proof, other, std::nullopt), check, "another zeta");
  // A verifier who is given zeta has observed no commitment, where this prover had.
  EXPECT_FAILURE(verify_fri(proof, empty_transcript(proof.statement), proof.zeta), check, "another alpha");
}

TEST(FriStatements, StopFoldingAtEachTracesLength) {
  Plonky3Statement statement = of_traces(HashId::poseidon2_babybear);
  statement.arity = 8;
  statement.batches = {{{{1024, 1}}, {{32, 1}}}};
  std::vector<uint64_t> arities;
  for (const FriSchedule::Round& round : schedule_of(statement).rounds) arities.push_back(round.arity);
  EXPECT_EQ(arities, (std::vector<uint64_t>{8, 4, 8, 4}));
  EXPECT_EQ(schedule_of(of_codeword(pow2(20), 80)).rounds.size(), 11);
  EXPECT_EQ(schedule_of(of_codeword(256, 80)).rounds.size(), 0);
}

}  // namespace
}  // namespace zkgpu
