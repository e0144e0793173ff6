#include "engine/io/documents/documents.hpp"

#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

Source json(const std::string& text) { return Source::from_memory("d.json", text); }

using Elements = std::vector<Element>;

constexpr HashId babybear = HashId::poseidon2_babybear;

TEST(MerkleDocument, IsWrittenWithEveryKeyAndReadBack) {
  const MerkleDocument document{
      {babybear, {{4, 1}}, Leaves::digests, 0, 1}, Form::montgomery, {{1}, {3}}, {{2, {{0}}, {{1}}}}};
  const std::string text =
      R"({"hash": "poseidon2-babybear", "rows": 4, "width": 1, "leaves": "digests", "log_rows_per_query": 0, )"
      R"("cap_height": 1, "montgomery": true, "cap": [["268435454"], ["805306362"]], )"
      R"("openings": [{"index": 2, "rows": [["0"]], "siblings": [["268435454"]]}]})"
      "\n";
  EXPECT_EQ(merkle_json(document), text);
  const MerkleDocument read = read_merkle_document(json(text));
  EXPECT_TRUE(read.cap == document.cap && read.openings == document.openings);
  EXPECT_EQ(merkle_json(read), text);
}

TEST(MerkleDocument, GivesEachElementTheFactorOfItsOwnField) {
  const MerkleDocument read = read_merkle_document(json(
      R"({"hash": "Poseidon2-BN254", "rows": 1, "width": 1, "montgomery": true, "openings": [{"index": 0,
          "rows": [[268435454]], "siblings": []}],
          "root": [6350874878119819312338956282401532410528162663560392320966563075034087161851]})"));
  EXPECT_TRUE(read.cap == std::vector<Elements>{{1}});
  EXPECT_TRUE(read.openings.at(0).rows == std::vector<Elements>{{1}});
}

TEST(TranscriptDocument, IsASpongeAScriptOrACommitment) {
  const auto sponge = std::get<SavedSponge>(
      read_transcript(json("\xef\xbb\xbf"
                           R"({"st\u0061te": ["0xffffffe", 805306362], "absorb_idx": 1, "pending": [-1]})"),
                      babybear, Form::montgomery)
          .start);
  EXPECT_TRUE(sponge.state == (Elements{1, 3}));
  EXPECT_EQ(sponge.absorbed, 1);
  EXPECT_TRUE(sponge.pending == Elements{2013265920});

  const auto script = std::get<Script>(
      read_transcript(
          json(
              R"({"transcript": [{"observe": [5]}, {"observe_digest": [18446744073709551617]}, {"sample": 4}]})"),
          HashId::poseidon2_bn254)
          .start);
  ASSERT_EQ(script.size(), 3);
  EXPECT_TRUE(std::get<Observe>(script[0]).elements == Elements{5});
  EXPECT_EQ(to_string(std::get<ObserveDigest>(script[1]).digest.at(0)), "18446744073709551617");
  EXPECT_EQ(std::get<Sample>(script[2]).count, 4);

  const TranscriptDocument commitment =
      read_transcript(json(R"({"hash": "poseidon2-bn254", "rows": 2, "width": 1, "root": ["7"]})"), babybear);
  EXPECT_EQ(commitment.hash, HashId::poseidon2_bn254);
  EXPECT_TRUE(std::get<ObserveDigest>(std::get<Script>(commitment.start).at(0)).digest == Elements{7});
}

TEST(TranscriptDocument, NamesThePlaceAndCauseOfDamage) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"state\": [],\n \"pendng\": []}", "line 2, column 2: unknown key 'pendng'"},
      {R"({"state": [], "state": [1]})", "appears twice"},
      {R"({"state": [], "transcript": []})", "unknown key 'transcript'"},
      {R"({"state": [1, 2.5]})", "column 15: '2.5' is a fraction"},
      {R"({"state": [2013265921]})", "not below"},
      {R"({"state": [null]})", "an integer is expected"},
      {R"({"state": 1})", "an array"},
      {R"({"state": [], "absorb_idx": -1})", "'-1' is not a count"},
      {R"({"state": [], "absorb_idx": null})", "an integer is expected"},
      {R"({"state": [1 2]})", "column 14: the JSON is broken"},
      {R"({"state": [,]})", "broken"},
      {R"({"state": [1])", "unexpected end of input"},
      {R"({"state": [1]} {})", "broken"},
      {R"({"state": )" + std::string(100'000, '['), "nests past the limit of 16"},
      {R"({"state": [)" + std::string(20'000, '1') + "]}", "too long"},
      {R"({"state": [")" + std::string(20'000, '1') + "\"]}", "past the limit of 10000"},
      {R"({"state": [], "st\u0061te": [1]})", "appears twice"},
      {"{'state': [1]}", "JSON has double quotes"},
      {R"({"transcript": [{"observe": [], "sample": 1}]})", "a step has one key"},
      {R"({"transcript": [{"sample": 1048576}, {"sample": 1}]})", "past the limit of 1048576 samples"},
      {R"({"hash": "tip5", "rows": 2, "width": 1, "cap_height": 1, "cap": [[1], [2]]})", "holds a cap"},
      {R"({"hash": "tip5", "rows": 2, "width": 1, "cap_height": 1, "root": [1]})", "otherwise \"cap\""},
      {R"({"hash": "sha", "rows": 2, "width": 1, "root": [1]})", "unknown hash 'sha'"},
      {R"({"hash": "tip5", "rows": 2, "width": 1, "root": [1], "montgomery": "false"})", "true or false"},
      {R"({"hash": "keccak", "rows": 2, "width": 1, "root": [1]})", "lacks the key \"field\""},
      {R"({"hash": "keccak", "field": "babybear", "rows": 2, "width": 1, "root": [-1]})", "no sign"},
      {R"({"hash": "keccak", "field": "babybear", "rows": 2, "width": 1, "root": [18446744073709551616]})",
       "below 2^64"},
      {R"({"hash": "tip5", "rows": 2, "width": 1, "constants": "abc", "root": [1]})", "64 hex digits"},
      {R"({"hash": "tip5", "rows": 4, "width": 1, "matrices": [{"rows": 2, "width": 1}], "root": [1]})",
       "the tallest"},
      {R"({"hash": "tip5", "root": [1]})", "lacks the key \"rows\""},
      {"{}", "a transcript is a sponge"},
      {"[1]", "no document"},
  };
  for (const auto& refusal : cases) {
    EXPECT_TRUE(refuses([&] { read_transcript(json(refusal.first), babybear); }, refusal.second));
  }
  EXPECT_TRUE(refuses([] { read_transcript(json(R"({"state": []})"), std::nullopt); },
                      "give hash poseidon2-bn254, "));
}

TEST(GrindDocument, IsWrittenAndReadBack) {
  EXPECT_EQ(grind_json({28, 7}), "{\"witness\": \"28\", \"bits\": 7}\n");
  const GrindDocument read = read_grind_document(json(grind_json({28, 7})), FieldId::babybear);
  EXPECT_TRUE(read.witness == 28 && read.bits == 7);
}

}  // namespace
}  // namespace zkgpu::io
