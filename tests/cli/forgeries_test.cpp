// merkle --check and fri-prove --check take their parameters from the caller. Each forgery here is sound
// under other parameters, so only the verifier's own can refuse it.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using nlohmann::json;

class ForgedOpenings : public Shell {
 protected:
  ForgedOpenings() {
    output(
        "zkgpu gen -f babybear --random 64 --width 5 -o m.txt; commit='zkgpu merkle --like openvm m.txt'\n"
        "$commit -o root.txt; $commit -o root.json; $commit --open 6,7 -o proof.json --tree tree.json");
  }

  void expect_refused(const json& forged, std::string_view parameter) {
    write("forged.json", forged.dump());
    const std::string check = "zkgpu merkle --check forged.json --insecure-leaves ";
    output(check + "--expect forged.json");
    EXPECT_TRUE(failed_with(run(check + "--rows 64 --width 5 --expect root.txt"), 2, parameter));
    EXPECT_TRUE(failed_with(run(check + "--expect root.json"), 1, parameter));
  }
};

TEST_F(ForgedOpenings, HonestOnesPassOnlyAgainstSomethingTrusted) {
  const std::string check = "zkgpu merkle --check proof.json ";
  for (const char* pinned : {"--expect root.json", "--rows 64 --width 5 --expect root.txt"})
    EXPECT_EQ(output(check + pinned + " 2>&1"), "");
  EXPECT_TRUE(failed_with(run(check + "--rows 64 --width 5"), 2, "--expect"));
  EXPECT_TRUE(failed_with(run(check + "--rows 64 --expect root.txt"), 2, "--width"));
  EXPECT_TRUE(failed_with(run(check + "--width 5 --expect root.txt"), 2, "--rows"));
}

TEST_F(ForgedOpenings, MontgomeryFormIsTheCallersToChoose) {
  output("zkgpu merkle --like openvm m.txt --open 6 --out-montgomery -o scaled.json");
  const std::string check = "zkgpu merkle --check scaled.json --expect ";
  EXPECT_TRUE(failed_with(run(check + "root.json"), 2, "--in-montgomery"));
  output(check + "root.json --in-montgomery; " + check + "scaled.json");
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check proof.json --expect scaled.json"), 2, "canonical form"));
}

TEST_F(ForgedOpenings, DoNotPassAsAStoredResult) {
  const std::string commit = "zkgpu merkle --like openvm m.txt --open 6,7 --expect ";
  output(commit + "proof.json");
  json forged = json::parse(read("proof.json"));
  forged["openings"][1]["rows"][0][0] = "1";
  write("forged.json", forged.dump());
  EXPECT_TRUE(failed_with(run(commit + "forged.json"), 1, "leaf 7"));
}

TEST_F(ForgedOpenings, ARowGainsNoZero) {
  json forged = json::parse(read("proof.json"));
  forged["width"] = 6;
  for (json& opening : forged["openings"]) opening["rows"][0].push_back("0");
  expect_refused(forged, "--width");
}

TEST_F(ForgedOpenings, TwoRowsDoNotPassForOneLeaf) {
  json forged = json::parse(read("proof.json"));
  json opening = forged["openings"][0];
  opening["index"] = 3;
  opening["rows"].push_back(forged["openings"][1]["rows"][0]);
  opening["siblings"].erase(0);
  forged["log_rows_per_query"] = 1;
  forged["openings"] = json::array({opening});
  expect_refused(forged, "--log-rows-per-query");
}

TEST_F(ForgedOpenings, ADigestDoesNotPassForARow) {
  json forged = json::parse(read("proof.json"));
  forged["leaves"] = "digests";
  forged["width"] = 8;
  forged["openings"].erase(1);
  forged["openings"][0]["rows"][0] = json::parse(read("tree.json"))[6];
  expect_refused(forged, "--width");
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check forged.json --rows 64 --width 8 --expect root.txt"), 2,
                          "--leaves digests"));
}

TEST_F(ForgedOpenings, OnlyTip5BindsLeavesThatAreDigests) {
  const std::string commit = "zkgpu merkle --leaves digests --random 8 --open 1 -o d.json ",
                    check = "zkgpu merkle --check d.json --expect d.json ";
  output(commit + "--hash tip5 --width 5; " + check);
  for (const std::string hash :
       {"poseidon2-babybear --width 8", "poseidon2-goldilocks --width 4", "poseidon2-bn254"}) {
    output(commit + "--hash " + hash + "; " + check + "--insecure-leaves");
    EXPECT_TRUE(failed_with(run(check), 2, "--insecure-leaves")) << hash;
  }
}

class ForgedProofs : public Shell {
 protected:
  ForgedProofs() {
    output(
        R"(zkgpu gen -f babybear --random 8 --width 4 -o a.json; zkgpu gen -f babybear --random 8 --width 4 --seed 2 -o b.json
              zkgpu gen -f babybear --random 4 --width 4 --seed 3 -o c.json)");
  }

  const std::string plonky3 = " --like plonky3 -f babybear ", prove = "zkgpu fri-prove" + plonky3;
};

// A tree sorts its matrices by height, so a b c and a c b have one root.
TEST_F(ForgedProofs, OneMatrixDoesNotPassForAnother) {
  for (const std::string command : {"merkle", "fri-prove"}) {
    const std::string make =
        "zkgpu " + command + plonky3 + (command == "merkle" ? "--open 1 " : "--query-bits 1 ");
    output(make + "a.json b.json c.json -o honest.json; " + make + "a.json c.json b.json -o forged.json\n" +
           make + "a.json b.json c.json --to text -o root.txt");
    const std::string check = "zkgpu " + command + " --expect root.txt --width 4,4,4 " +
                              (command == "merkle" ? "" : "--query-bits 1 ");
    output(check + "--rows 8,8,4 --check honest.json; " + check + "--rows 8,4,8 --check forged.json");
    EXPECT_TRUE(failed_with(run(check + "--rows 8,8,4 --check forged.json"), 2, "--rows")) << command;
    EXPECT_TRUE(failed_with(run(check + "--rows 8 --check forged.json"), 2, "several heights")) << command;
  }
}

TEST_F(ForgedProofs, TheProofChoosesNoParameter) {
  const std::string check = "zkgpu fri-prove --check p.json --expect root.txt --rows 8 --width 4,4 ";
  const auto make = [&](const std::string& options) {
    output(fmt::format("{0} a.json b.json {1} -o p.json; {0} a.json b.json {1} --to text -o root.txt", prove,
                       options));
  };
  make("");
  output(check);
  EXPECT_TRUE(failed_with(run("zkgpu fri-prove --check p.json --rows 8 --width 4,4"), 2, "--expect"));
  EXPECT_TRUE(failed_with(run("zkgpu fri-prove --check p.json --expect root.txt --rows 8 --width 4"), 2,
                          "one width is one matrix"));
  for (const std::string option : {"--queries 1", "--query-bits 0", "--blowup 4", "--points 1", "--shift 3",
                                   "--batches 1,1", "--full-paths", "--cap-height 1"}) {
    make(option);
    EXPECT_TRUE(failed_with(run(check), 2, option.substr(0, option.find(' ')))) << option;
    output(check + option);
  }
}

}  // namespace
}  // namespace zkgpu::test
