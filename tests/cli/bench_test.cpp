// --bench: what it times, and its reports.
#include <nlohmann/json.hpp>
#include <regex>

#include "cli/commands/commands.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using nlohmann::json;

class Bench : public Shell {
 protected:
  Bench() { write("p.json", "[1, 2, 3, 4, 5, 6, 7, 8]"); }

  [[nodiscard]] std::vector<json> lines(const std::string& script) const {
    std::vector<json> objects;
    std::istringstream text(output(script));
    for (std::string line; std::getline(text, line);) objects.push_back(json::parse(line));
    return objects;
  }

  [[nodiscard]] std::string id_of(const std::string& words) const {
    return lines("zkgpu " + words + " --bench --to json").at(0)["id"];
  }
};

TEST_F(Bench, SweepsAndPrintsAnObjectALine) {
  const auto sizes =
      lines("zkgpu ntt -f babybear --width 3 --bench --random 2^4..2^5 --to json --device auto");
  ASSERT_EQ(sizes.size(), 2);
  for (const char* key : {"version", "command", "args", "field", "device", "device_type", "driver",
                          "upload_ms", "download_ms", "startup_ms"}) {
    EXPECT_TRUE(sizes[0].contains(key)) << key;
  }
  EXPECT_EQ(sizes[1]["rows"], 32);
  EXPECT_EQ(sizes[1]["width"], 3);
  EXPECT_EQ(sizes[1]["verified"], true);
  EXPECT_GT(sizes[1]["runs"], 0);
  EXPECT_LE(sizes[1]["kernel_ms"]["min"], sizes[1]["kernel_ms"]["median"]);
  EXPECT_LE(sizes[1]["kernel_ms"]["median"], sizes[1]["kernel_ms"]["p95"]);
  EXPECT_EQ(
      lines("zkgpu ntt -f babybear p.json --bench --no-verify --to json --device auto").at(0)["verified"],
      false);
}

TEST_F(Bench, TakesPipedInputAndDoesNotVerifyTheReference) {
  const auto timed = lines("zkgpu ntt -f babybear --bench --to json < p.json");
  ASSERT_EQ(timed.size(), 1);
  EXPECT_EQ(timed[0]["rows"], 8);
  EXPECT_EQ(timed[0]["verified"], false);
}

// The data comes only once zkgpu has said that it waits.
TEST_F(Bench, WaitsForASlowPipe) {
  EXPECT_EQ(lines("mkfifo notices; { grep -q waiting < notices; cat p.json; } |\n"
                  "zkgpu ntt -f babybear --bench --to json 2> notices")
                .at(0)["rows"],
            8);
}

TEST_F(Bench, NeedsNoInputAndSkipsWhatDoesNotFit) {
  EXPECT_GT(lines("zkgpu grind --hash poseidon2-koalabear --bench --to json").at(0)["candidates_per_s"], 0);
  const std::string table = output("zkgpu ntt -f babybear --bench --max-memory 1M --device auto");
  EXPECT_TRUE(contains(table, "elements/s")) << table;
  EXPECT_TRUE(contains(table, "2^22     1  skipped")) << table;
}

TEST_F(Bench, AloneSurveysEveryKernel) {
  std::set<std::string> surveyed;
  // With no memory each kernel is planned and reported, and none takes time.
  for (const json& kernel : lines("zkgpu --bench --to json --device auto --max-memory 1"))
    surveyed.insert(kernel["command"]);
  for (const cli::Command& command : cli::commands()) {
    EXPECT_EQ(surveyed.contains(std::string(command.usage.name)), command.usage.find("bench") != nullptr);
  }
}

TEST_F(Bench, TheSameWorkHasOneIdHoweverItIsSpelt) {
  const std::string id = id_of("ntt -f babybear p.json --coset");
  EXPECT_EQ(id, "ntt babybear 8x1 forward size=8 coset");
  EXPECT_EQ(id_of("ntt --like openvm --random 2^3 --seed 4 --shift 31 --out-order natural --device vulkan"),
            id);
  EXPECT_NE(id_of("ntt -f babybear p.json --coset --inverse"), id);
  EXPECT_NE(id_of("fri-prove --like triton --random 64"),
            id_of("fri-prove --like triton --random 64 --queries 9"));
}

// Stored reports hold these, so they stay as they are.
TEST_F(Bench, EachKernelOfTheSurveyHasAnIdOfItsOwn) {
  const std::vector<json> kernels = lines("zkgpu --bench --to json --device software --max-memory 1");
  std::set<std::string> ids;
  for (const json& kernel : kernels) ids.insert(kernel["id"]);
  EXPECT_EQ(ids.size(), kernels.size());
  for (const char* id :
       {"ntt babybear 4096x64 extend size=8192 coset out-reversed",
        "ring-mul mod 8380417 1024x256 1024x256 negacyclic",
        "fri-fold goldilocks 262144x3 halvings=1 natural", "merkle babybear 8192x64 keccak_babybear depth=13",
        "grind poseidon2_bn254_width3 poseidon2_bn254_width2",
        "groth16-h bn254 4096x1 4096x1 odd-coset natural", "msm bn254 512x1 512x4",
        "groth16-prove bn254 256x1 256x4 rows=256", "permute babybear 32768x16 poseidon2_babybear",
        "convert goldilocks 4096x64 to-columns"})
    EXPECT_TRUE(ids.contains(id)) << id;
  EXPECT_TRUE(
      ids.contains("fri-prove goldilocks 4096x3 tip5 depth=12 digests like=triton field=goldilocks hash=tip5 "
                   "blowup=4 queries=80"));
}

TEST_F(Bench, AReportIsKeptAndComparedWith) {
  const std::string ntt = "zkgpu ntt -f babybear --bench --random ";
  EXPECT_EQ(output(ntt + "16 -o before.json"), "");
  json before = json::parse(read("before.json"));
  EXPECT_TRUE(
      std::regex_match(before["date"].get<std::string>(), std::regex(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)")));
  EXPECT_NE(before["cpu"], "");
  EXPECT_EQ(lines("OMP_NUM_THREADS=3 " + ntt + "16 --to json").at(0)["threads"], 3);

  before["kernel_ms"]["median"] = 0.5;
  write("before.json", "\xef\xbb\xbf" + before.dump(2) + "\r\n");
  const std::vector<json> now = lines(ntt + "16..32 --baseline before.json --to json");
  EXPECT_NEAR(now.at(0)["ratio"], now.at(0)["kernel_ms"]["median"].get<double>() / 0.5, 1e-5);
  EXPECT_TRUE(now.at(1)["ratio"].is_null());
  EXPECT_TRUE(contains(output(ntt + "16 --baseline before.json"), " ratio"));
  EXPECT_TRUE(contains(run(ntt + "64 --baseline before.json").err, "none of this work"));
  EXPECT_TRUE(failed_with(run(ntt + "16 --baseline p.json"), 2, "no JSON report"));
  EXPECT_TRUE(failed_with(run("zkgpu ntt -f babybear --bench p.json -o p.json"), 2, "replace the input"));
}

TEST_F(Bench, TheSurveyTakesAFilter) {
  const std::vector<json> kernels = lines("zkgpu --bench --filter 'Grind Keccak' --to json");
  ASSERT_EQ(kernels.size(), 1);
  EXPECT_EQ(kernels[0]["label"], "grind keccak");
  EXPECT_TRUE(failed_with(run("zkgpu --bench --filter fft"), 2, "no kernel's name"));
}

TEST_F(Bench, EveryTableFitsEightyColumns) {
  write("job.yaml", "version: 1\nsteps: [{name: " + std::string(70, 'a') +
                        ", command: permute, hash: tip5, random: 1003}]");
  std::istringstream tables(output(R"(zkgpu --bench --filter 'merkle poseidon2-k' -o before.json
    zkgpu --bench --filter 'merkle poseidon2-k' --baseline before.json
    zkgpu --bench --device software --max-memory 1
    zkgpu ring-mul --modulus 17 --degree 4 --random 4 --bench --baseline before.json
    zkgpu ntt -f babybear p.json --bench
    zkgpu run job.yaml --bench)"));
  size_t count = 0;
  for (std::string line; std::getline(tables, line); ++count) EXPECT_LE(line.size(), 80) << line;
  EXPECT_GT(count, 40);
}

}  // namespace
}  // namespace zkgpu::test
