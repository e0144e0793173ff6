// Trees over several matrices, instances of Poseidon2 and FRI proofs, as users meet them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using nlohmann::json;

class Stark : public Shell {
 protected:
  Stark() {
    output(
        "zkgpu gen -f babybear --random 48 -o a.bin; zkgpu gen -f babybear --random 8 --seed 2 -o b.bin\n"
        "zkgpu permute -f babybear --print-constants -o usual.json\n"
        "sed s/1518359488/7/ usual.json > own.json");
  }

  const std::string commit = "zkgpu merkle --like plonky3 -f babybear --width 3,2 a.bin b.bin ";
  const std::string prove =
      "zkgpu fri-prove --like plonky3 -f babybear --width 3,2 --queries 4 --query-bits 2 a.bin b.bin ";
};

TEST_F(Stark, ACheckOfSeveralMatricesHoldsEachToItsSize) {
  output(commit + "--open 13 -o d.json; zkgpu merkle --check d.json --expect d.json");
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check d.json --width 2,3"), 2, "--width contradicts"));

  // The tallest height and the sum of the widths are the same, and the tree is another.
  json other = json::parse(read("d.json"));
  other.erase("matrices");
  other["openings"] = json::array();
  write("other.json", other.dump());
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check d.json --expect other.json"), 1,
                          "one matrix in the expected result"));
}

TEST_F(Stark, KeccaksDigestsHaveNoFormAndAreNeverReduced) {
  const std::string keccak = commit + "--hash keccak ";
  const std::string root = output(keccak + "--to text");
  EXPECT_EQ(output(keccak + "--to text --out-montgomery"), root);
  for (const std::string name : {"r.bin", "r.txt", "r.json"})
    output(fmt::format("{0} -o {1}; {0} --expect {1} --reduce", keccak, name));
  write("wide.txt", "18446744073709551616 1 2 3");
  EXPECT_TRUE(failed_with(run(keccak + "--expect wide.txt --reduce"), 2, "is not below 2^64"));
  write("wrong.txt", "1" + root.substr(root.find(' ')));
  EXPECT_TRUE(failed_with(run(keccak + "--expect wrong.txt"), 1, "1 of 4 elements differs"));
  output(keccak +
         "--open 3 --out-montgomery -o d.json; "
         "zkgpu merkle --check d.json -f babybear --rows 16,4 --width 3,2 --in-montgomery --expect r.bin");
}

TEST_F(Stark, ADocumentIsReadOnlyWithTheInstanceThatMadeIt) {
  output(commit +
         "--constants own.json --open 1 -o d.json; zkgpu merkle --check d.json --expect d.json --constants "
         "own.json");
  const std::string label =
      output("zkgpu permute -f babybear --constants own.json --print-constants --to bin | sha256sum");
  EXPECT_EQ(json::parse(read("d.json"))["constants"], label.substr(0, 64));
  for (const std::string& reader : {std::string("zkgpu merkle --check d.json"), commit + "--expect d.json",
                                    std::string("zkgpu grind --bits 2 d.json")}) {
    EXPECT_TRUE(failed_with(run(reader), 2, "give its file as --constants")) << reader;
    EXPECT_TRUE(failed_with(run(reader + " --constants usual.json"), 2, "--constants is the instance"))
        << reader;
  }
}

TEST_F(Stark, OneWrongConstantIsFoundByItsPlaceAndByItsRound) {
  EXPECT_TRUE(failed_with(run("zkgpu permute --hash poseidon2-babybear --print-constants --expect own.json"),
                          1, "partial[0] is 1518359488, expected 7"));
  const std::string trace = "seq 16 | zkgpu permute -f babybear --trace --to json --constants ";
  const json usual = json::parse(output(trace + "usual.json")), own = json::parse(output(trace + "own.json"));
  ASSERT_EQ(usual.size(), 21);
  EXPECT_TRUE(usual[3] == own[3] && usual[4] != own[4]);
  for (const auto& [hash, width] :
       {std::pair{"poseidon2-babybear", 24}, {"tip5", 16}, {"poseidon2-bn254", 3}}) {
    const std::string permute =
        fmt::format("seq {1} | zkgpu permute --hash {0} --width {1} --to text", hash, width);
    EXPECT_EQ(output(permute + " --trace | tail -n 1"), output(permute));
  }
}

TEST_F(Stark, AFileThatIsNoInstanceNamesItsCause) {
  const auto expect_refused = [&](const char* pointer, const json& value, std::string_view cause) {
    json instance = json::parse(read("usual.json"));
    instance[json::json_pointer(pointer)] = value;
    write("k.json", instance.dump());
    EXPECT_TRUE(failed_with(run("seq 16 | zkgpu permute -f babybear --constants k.json"), 2, cause));
  };
  expect_refused("/final/2", {1, 2}, "row 2 of \"final\" has 2 elements");
  expect_refused("/initial/0", {1, 2, 3}, "a multiple of 4 up to 32");
  expect_refused("/diagonal", {1}, "\"diagonal\" has 1 elements");
  expect_refused("/m4/3", {1}, "row 3 of \"m4\"");
  expect_refused("/sbox", 1, "from 2 to 127");
  expect_refused("/partial", std::vector<int>(249), "257 rounds are past the limit");
  expect_refused("/partial/0", 2013265921, "not below");
  EXPECT_TRUE(failed_with(run("seq 3 | zkgpu permute --hash poseidon2-bn254 --constants usual.json"), 2,
                          "not for poseidon2-bn254"));
}

TEST_F(Stark, AProofsCheckHoldsItToTheOptions) {
  output(prove + "--batches 1,1 --cap-height 1 -o p.json");
  const json proof = json::parse(read("p.json"));
  write("caps.json", json{proof["batches"][0]["cap"], proof["batches"][1]["cap"]}.dump());
  const std::string check = "zkgpu fri-prove --check p.json ",
                    given =
                        "--rows 16,4 --width 3,2 --batches 1,1 --queries 4 --query-bits 2 --cap-height 1 ";
  EXPECT_EQ(output(check + "--expect p.json 2>&1; " + check + given + "--expect caps.json 2>&1"), "");
  write("caps.json", json{proof["batches"][1]["cap"], proof["batches"][0]["cap"]}.dump());
  EXPECT_TRUE(failed_with(run(check + given + "-q --expect caps.json"), 1, "elements differ"));
  for (const char* option : {"--blowup 4", "--points 1", "--shift 1,3", "--batches 2", "--width 3",
                             "--rows 4", "--full-paths", "--like triton", "--hash keccak"})
    EXPECT_TRUE(failed_with(run(check + option), 2, "contradicts")) << option;
}

TEST_F(Stark, AStoredProofIsComparedWhole) {
  output(prove + "-o p.json; " + prove + "--expect p.json");
  const auto expect_difference = [&](const char* pointer, std::string_view place) {
    json proof = json::parse(read("p.json"));
    proof[json::json_pointer(pointer)] = "5";
    write("e.json", proof.dump());
    EXPECT_TRUE(failed_with(run(prove + "--expect e.json"), 1, place));
  };
  expect_difference("/batches/0/matrices/1/evaluations/1/0/2", "the evaluations of batch 0");
  expect_difference("/rounds/2/values/3/0/1", "the values or siblings of round 2");
  expect_difference("/queries", "--queries is 4 here");

  output(prove + "--to text -o root.txt");
  EXPECT_TRUE(failed_with(run(prove + "--expect root.txt"), 2, "needs a whole proof"));
  write("job.yaml", R"(
version: 1
options: {like: plonky3, field: babybear, width: 3, query-bits: 0}
steps:
  - {name: first, command: fri-prove, input: a.bin, zeta: [1, 2, 3, 4]}
  - {command: fri-prove, input: a.bin, zeta: [5, 6, 7, 8], expect: first}
)");
  EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 1, "first differ in zeta"));
}

TEST_F(Stark, MatricesThatDoNotFitTogetherAreRefusedBeforeComputing) {
  const std::string large =
      "zkgpu fri-prove --like plonky3 -f babybear --random 2^12 --width 8,8 --query-bits 2 --device vulkan ";
  const Ending refused = run(large + "--max-memory 1M -v");
  EXPECT_FALSE(contains(refused.err, "computing"));
  const Ending quiet = run(large + "--max-memory 1M -q");
  ASSERT_TRUE(failed_with(quiet, 3, "bytes at once and 1048576 are available"));
  const uint64_t needed = std::stoull(quiet.err.substr(quiet.err.find("needs ") + 6));
  EXPECT_EQ(output(large + fmt::format("--max-memory {} --verify", needed)),
            output(large + "--max-memory 1G"));
}

TEST_F(Stark, AJobCommitsProvesAndChecks) {
  write("job.yaml", R"(
version: 1
options: {like: plonky3, field: babybear, constants: ./own.json, queries: 4, query-bits: 2}
steps:
  - {name: a, command: convert, input: a.bin, width: 3}
  - {name: root, command: merkle, input: [a, b.bin], width: [3, 2]}
  - {name: proof, command: fri-prove, input: [a, b.bin], width: [3, 2], transcript: root, output: p.json}
  - {command: fri-prove, check: proof, transcript: root}
)");
  EXPECT_TRUE(contains(output("zkgpu check job.yaml"), "1 passed"));
  output("zkgpu run job.yaml; " + commit + "--constants own.json -o root.json");
  EXPECT_EQ(output(prove + "--constants own.json --transcript root.json"), read("p.json"));
}

// In release 0.1 only ntt had this option, so a stored job may or may not mean it for a fold.
TEST_F(Stark, AFoldHasToSayWhetherItTakesAJobsSharedRoot) {
  const auto run_with = [&](const std::string& root) {
    write("job.yaml", R"(
version: 1
options: {field: goldilocks, root: 7277203076849721926}
steps:
  - {name: c, command: ntt, random: 64, ext: 2, output: c.bin}
  - {command: fri-fold, input: c, challenge: [3, 5], output: f.bin)" +
                          root + "}");
    return run("zkgpu run job.yaml");
  };
  EXPECT_TRUE(failed_with(run_with(""), 2, "root"));
  ASSERT_EQ(run_with(", root: null").status, 0);
  EXPECT_TRUE(read("f.bin") == output("zkgpu fri-fold -f goldilocks --challenge 3,5 c.bin"));
}

}  // namespace
}  // namespace zkgpu::test
