// What zkgpu says and leaves unsaid, and whether its help holds.
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using Manners = Shell;

TEST_F(Manners, AQuietCheckPrintsOnlyFailures) {
  write("a.yaml",
        "version: 1\noptions: {field: babybear}\ninputs: {p: [5, 3]}\nsteps:\n"
        "- {name: good, command: ntt, input: p, expect: [8, 2]}\n"
        "- {name: bad, command: ntt, input: p, expect: [8, 3]}\n");
  EXPECT_EQ(output("zkgpu check -q a.yaml --filter good 2>&1"), "");
  const Ending quiet = run("zkgpu check -q a.yaml");
  EXPECT_EQ(quiet.status, 1);
  EXPECT_TRUE(quiet.out.starts_with("FAIL  a/bad\n") && std::ranges::count(quiet.out, '\n') == 2) << quiet;

  const auto report = nlohmann::json::parse(run("zkgpu check a.yaml --to json").out);
  EXPECT_EQ(report["passed"], 1);
  EXPECT_EQ(report["failed"], 1);
  EXPECT_EQ(report["cases"][0]["status"], 0);
  EXPECT_EQ(report["cases"][1]["name"], "a/bad");
  EXPECT_TRUE(contains(report["cases"][1]["error"].get<std::string>(), "row 1 is 2, expected 3"));
}

TEST_F(Manners, AVerificationSaysThatItPassedOnlyOnATerminal) {
  const std::string ntt = "zkgpu ntt -f babybear --random 4 --device vulkan -o out.bin ";
  EXPECT_TRUE(contains(run_on_terminal(ntt + "--verify").out, "verified: "));
  EXPECT_EQ(run_on_terminal(ntt + "--verify -q").out, "");
  EXPECT_EQ(run_on_terminal(ntt).out, "");
  EXPECT_EQ(run(ntt + "--verify").err, "");
}

TEST_F(Manners, WithNoGpuOnlyWorkOnTheKernelsTakesTheSoftwareDriver) {
  if (run("zkgpu ntt -f babybear --random 1 --device gpu").status == 0) GTEST_SKIP() << "there is a GPU";
  const std::string ntt = "zkgpu ntt -f babybear --random 4 --device auto ";
  const std::string notice = run(ntt).err;
  EXPECT_TRUE(contains(notice, "no GPU found; using the CPU") && std::ranges::count(notice, '\n') == 1)
      << notice;
  for (const std::string& line : {ntt + "--verify", ntt + "--bench", ntt + "--max-memory 1G",
                                  std::string("zkgpu check --device auto --filter nothing")})
    EXPECT_TRUE(contains(run(line).err, "using the software device")) << line;
  EXPECT_TRUE(contains(run("zkgpu ntt -f babybear --random 4 --device lavapipe -v").err, "device: llvmpipe"));
}

TEST_F(Manners, AnotherThingsNameIsNoTypo) {
  for (const std::string words :
       {"--like plonky2", "--like halo2", "-f bls12-377", "-f mersenne31", "--hash poseidon-bn254"})
    EXPECT_TRUE(failed_with(run("zkgpu ntt " + words), 2, "is not supported; choose "));
  for (const std::string words : {"ntt --invrese", "ntt --blowp 2", "mrekle"})
    EXPECT_TRUE(failed_with(run("zkgpu " + words), 2, "did you mean "));
  EXPECT_EQ(output("zkgpu gen -f BN128 --field bn254 --random 2; zkgpu gen -f bls12381 --random 2"),
            output("zkgpu gen -f bn254 --random 2; zkgpu gen -f bls12-381 --random 2"));
}

// A value is offered exactly where one of these ways to complete the line makes it work.
TEST_F(Manners, HelpOffersJustTheFieldsHashesAndProversThatACommandTakes) {
  const std::map<std::string_view, std::vector<std::string>> completions{
      {"ring-mul", {"--random 1 --degree 2"}},
      {"fri-fold",
       {"--random 2 --challenge 1,2,3", "--random 2 --challenge 1,2,3,4",
        "--random 2 --challenge 1,2 --ext-poly 3,0"}},
      {"merkle",
       {"--random 2", "--random 2 --like plonky3", "--random 2 --hash poseidon2-bn254 --leaves digests"}},
      {"permute", {"--random 1", "--random 1 --like plonky3", "--random 1 --hash poseidon2-bn254"}},
      {"grind", {"t.json --bits 1", "t.json --bits 1 --like plonky3"}},
      {"fri-prove", {"--random 8", "--random 8 --like triton", "--random 8 --like plonky3 --query-bits 0"}},
      {"stark-quotient", {"--random 2 --alpha 3,5,7,11"}},
      {"groth16-contribute", {"--random 4"}},
      {"groth16-prove", {"--random 4"}}};
  write("t.json", R"({"transcript": []})");
  for (const cli::Command& command : cli::commands()) {
    const std::string_view name = command.usage.name;
    for (const cli::Option* option : std::initializer_list<const cli::Option*>{
             &cli::option::field, &cli::option::hash, &cli::option::like}) {
      if (!command.usage.takes(*option)) continue;
      std::string script =
          "works() { for f in '' '-f babybear' '-f bn254'; do zkgpu $1 $f >/dev/null 2>&1 && return; done; "
          "}\n";
      for (const std::string_view value : option->choices) {
        script += "{ false";
        for (const std::string& rest :
             completions.contains(name) ? completions.at(name) : std::vector<std::string>{"--random 2"})
          script += fmt::format(" || works '{} --{} {} {}'", name, option->name, value, rest);
        script += fmt::format("; }} && echo {}\n", value);
      }
      EXPECT_EQ(run(script).out, fmt::format("{}\n", fmt::join(command.usage.choices_of(*option), "\n")))
          << name << " --" << option->name;
    }
  }
  EXPECT_TRUE(contains(output("zkgpu msm --help"), "The field: bn254 or bls12-381\n"));
}

TEST_F(Manners, EveryExampleOfTheHelpRunsAsTyped) {
  std::vector<const cli::Usage*> all = cli::usages();
  all.push_back(&cli::top_usage());
  std::set<std::string_view> tried;
  for (const cli::Usage* usage : all) {
    EXPECT_FALSE(usage->examples.empty()) << usage->name;
    for (const cli::Example& example : usage->examples) {
      if (!tried.insert(example.lines).second) continue;
      output(fmt::format("cd $(mktemp -d -p .); {}\n{}",
                         contains(example.lines, "--verify") ? "unset ZKGPU_DEVICE" : "", example.lines));
    }
  }
}

}  // namespace
}  // namespace zkgpu::test
