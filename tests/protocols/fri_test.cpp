// The fixtures hold proofs to the provers' own. These tests are of what a verifier must not let through.
#include "engine/protocols/fri/prover.hpp"

#include <gtest/gtest.h>

#include <regex>

#include "engine/data/random.hpp"
#include "engine/io/documents/fri_json.hpp"
#include "engine/protocols/fri/verifier.hpp"
#include "engine/reference/backend.hpp"
#include "tests/instances.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

FriParameters plonky3(const Hash& hash) {
  FriParameters parameters = default_parameters(*find_named(provers, "plonky3"), hash);
  parameters.queries = 3;
  parameters.commit_bits = 2;
  parameters.query_bits = 3;
  parameters.arity = 4;
  return parameters;
}

FriStatement of_traces(const FriParameters& parameters) {
  return {parameters, {{{{16, 2}}, {{4, 1}, 1, 1}}, {{{16, 1}, 3, 1}}}};
}

FriStatement of_codeword(uint64_t length, uint64_t queries) {
  FriParameters parameters = default_parameters(*find_named(provers, "triton"), HashId::tip5);
  parameters.queries = queries;
  return {parameters, {}, length};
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

FriProof prove(const FriStatement& statement, uint64_t extra_degree = 0, bool unchecked = false) {
  std::vector<Data> inputs;
  for (const TraceBatch& batch : statement.batches) {
    for (const Trace& trace : batch)
      inputs.emplace_back(random_matrix(
          {statement.parameters.field().id, trace.size.rows, trace.size.row_length}, inputs.size()));
  }
  if (const uint64_t length = statement.codeword_length; length > 0)
    inputs.emplace_back(
        codeword_of_degree_below(length / statement.parameters.blowup + extra_degree, length));
  Runner runner(reference::make_backend());
  return prove_fri(runner, {statement, empty_transcript(statement.parameters), {}, unchecked}, inputs);
}

void check(const FriProof& proof) {
  check_fri(proof, empty_transcript(proof.statement.parameters), std::nullopt);
}

// As a verifier would who knows the statement, and nothing else.
bool is_accepted(const std::string& text, const FriStatement& known) {
  return !failure_in([&] {
    FriProof proof = io::read_fri_document(io::Source::from_memory("d.json", text)).proof;
    if (settings_of(proof.statement.parameters) != settings_of(known.parameters) ||
        proof.statement.batches != known.batches)
      throw failed_check("it is of another statement");
    proof.statement.parameters.hash = known.parameters.hash;
    check(proof);
  });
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
void expect_every_change_rejected(const FriStatement& statement) {
  const std::string text = io::fri_json(prove(statement));
  ASSERT_TRUE(is_accepted(text, statement));
  size_t changes = 0;
  const auto expect_rejected = [&](size_t start, size_t end, const std::string& instead) {
    ++changes;
    EXPECT_FALSE(is_accepted(text.substr(0, start) + instead + text.substr(end), statement))
        << text.substr(start - std::min<size_t>(start, 60), end - start + 60) << " became " << instead;
  };
  const std::regex number(R"([\[ "](\d+)[,\]}"])");
  for (std::sregex_iterator match(text.begin(), text.end(), number), end; match != end; ++match) {
    expect_rejected(match->position(1), match->position(1) + match->length(1),
                    std::to_string(std::stoull(match->str(1)) ^ 1));
  }
  for (size_t open = text.find('['); open != std::string::npos; open = text.find('[', open + 1)) {
    const size_t end = end_of_value(text, open + 1);
    if (end == open + 1) continue;
    expect_rejected(open + 1, text[end] == ',' ? end + 1 : end, "");
    expect_rejected(open + 1, open + 1, text.substr(open + 1, end - open - 1) + ", ");
  }
  EXPECT_GT(changes, 100);
}

TEST(FriCheck, RejectsEveryChangeToAProofOfTraces) {
  expect_every_change_rejected(of_traces(plonky3(HashId::poseidon2_goldilocks)));
  FriParameters other = plonky3(HashId::keccak_koalabear);
  other.cap_height = 1;
  other.final_length = 2;
  other.commit_bits = 0;
  other.full_paths = true;
  expect_every_change_rejected(of_traces(other));
}

// With more queries than rows, some must meet.
TEST(FriCheck, RejectsEveryChangeWhereQueriesRepeatAndATraceHasOneRow) {
  FriParameters parameters = plonky3(HashId::poseidon2_babybear);
  parameters.queries = 6;
  expect_every_change_rejected({parameters, {{{{2, 1}}, {{1, 2}}}}});
}

TEST(FriCheck, RejectsEveryChangeToAProofOfACodeword) {
  expect_every_change_rejected(of_codeword(64, 2));
  expect_every_change_rejected(of_codeword(8, 9));
}

TEST(FriCheck, AcceptsProofsUnderEveryHashOfPlonky3) {
  for (const Hash& hash : every_hash()) {
    if (hash.heights == Heights::any)
      EXPECT_NO_THROW(check(prove(of_traces(plonky3(hash))))) << hash.sponge.name;
  }
}

TEST(FriCheck, RejectsADegreeThatIsOneTooHigh) {
  EXPECT_FAILURE(prove(of_codeword(64, 2), 1), check, "degree is too high");
  EXPECT_FAILURE(check(prove(of_codeword(64, 2), 1, true)), check, "degree is too high");
}

TEST(FriCheck, NeedsTheProversTranscriptAndZeta) {
  const FriProof proof = prove(of_traces(plonky3(HashId::poseidon2_koalabear)));
  Transcript other = empty_transcript(proof.statement.parameters);
  other.observe(std::array{Element{1}});
  EXPECT_FAILURE(check_fri(proof, other, std::nullopt), check, "another zeta");
  // A verifier who is given zeta has observed no commitment, where this prover had.
  EXPECT_FAILURE(check_fri(proof, empty_transcript(proof.statement.parameters), proof.zeta), check,
                 "another alpha");
}

TEST(FriStatements, StopFoldingAtEachTracesLength) {
  FriParameters parameters = plonky3(HashId::poseidon2_babybear);
  parameters.arity = 8;
  EXPECT_EQ((FriStatement{parameters, {{{{1024, 1}}, {{32, 1}}}}}.round_arities()),
            (std::vector<uint64_t>{8, 4, 8, 4}));
  EXPECT_EQ(of_codeword(pow2(20), 80).round_arities().size(), 11);
  EXPECT_EQ(of_codeword(256, 80).round_arities().size(), 0);
}

}  // namespace
}  // namespace zkgpu
