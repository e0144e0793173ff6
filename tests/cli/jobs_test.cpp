// zkgpu run and zkgpu check.
#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/jobs/prepared_job.hpp"
#include "cli/results/commitment.hpp"
#include "engine/ops/provers.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

class Jobs : public Shell {
 protected:
  // The steps start at line 5.
  void write_job(const std::string& steps, const std::string& name = "job.yaml") const {
    write(name, "version: 1\noptions: {field: babybear}\ninputs: {pair: [5, 3], later: }\nsteps:\n" + steps);
  }
};

TEST_F(Jobs, ThePlonky3ExampleIsItsPipeline) {
  const std::string piped = output(
      "zkgpu gen -f babybear --random 64 --width 64 -o mine.bin\n"
      "zkgpu ntt --like plonky3 -f babybear --width 64 --blowup 2 --coset --out-order bit-reversed mine.bin "
      "|\n"
      "  zkgpu merkle --like plonky3 -f babybear --width 64 | tee root.json\n"
      "zkgpu grind --like plonky3 --bits 16 root.json");
  EXPECT_EQ(
      output(
          "zkgpu run $FIXTURES/examples/plonky3-commit.yaml --input trace=mine.bin --device auto --verify"),
      piped);
  EXPECT_NE(output("zkgpu run $FIXTURES/examples/plonky3-commit.yaml"), piped);
}

TEST_F(Jobs, TheTritonExampleFoldsAPolynomialToAConstant) {
  output("zkgpu run $FIXTURES/examples/triton-fri.yaml -o last.txt --to text");
  EXPECT_EQ(read("last.txt"),
            output("zkgpu fri-fold --like triton --challenge 3,5,7 --challenge 11,13,17 --challenge 19,23,29 "
                   "$FIXTURES/examples/codeword.txt"));
  EXPECT_EQ(output("uniq last.txt | wc -l"), "1\n");
}

TEST_F(Jobs, PathsAreRelativeToTheJob) {
  write("folder/in.txt", "5 3");
  write_job(
      "- {name: values, command: ntt, input: in.txt, output: out.txt}\n- {command: ntt, input: values, to: "
      "text}\n",
      "folder/job.yaml");
  EXPECT_EQ(output("zkgpu run folder/job.yaml"), "10\n6\n");
  EXPECT_EQ(read("folder/out.txt"), "8\n2\n");
}

TEST_F(Jobs, AStepReadsAnEarlierResultAsIfThroughAPipe) {
  write_job(
      "- {name: a, command: gen, random: 16, out-montgomery: true}\n"
      "- {name: b, command: fri-fold, input: a, challenge: [[1, 2, 3, 4]]}\n"
      "- {command: ntt, input: b, width: 2, in-montgomery: true}\n");
  EXPECT_EQ(output("zkgpu run job.yaml"), output("zkgpu gen -f babybear --random 16 --out-montgomery |"
                                                 "zkgpu fri-fold -f babybear --challenge 1,2,3,4 |"
                                                 "zkgpu ntt -f babybear --width 2 --in-montgomery"));
}

TEST_F(Jobs, StepsShareAnInputOnlyWhereTheyReadItAlike) {
  write_job(
      "- {command: ntt, input: pair, expect: [8, 2]}\n- {command: convert, input: pair, expect: [5, 3]}\n"
      "- {command: ntt, input: pair, width: 2, expect: [5, 3]}\n");
  const Ending logged = run("zkgpu run job.yaml -v 2>&1 | grep -c 'reading pair'");
  EXPECT_EQ(logged.status, 0);
  EXPECT_EQ(logged.out, "2\n");
}

TEST_F(Jobs, ValuesInPlaceAreReadAsWrittenWhateverTheFormatOfFiles) {
  write("job.yaml",
        "version: 1\noptions: {field: babybear, from: bin}\ninputs: {key: [-1]}\nsteps:\n"
        "- {command: ring-mul, degree: 1, input: [./one, key], expect: -1}\n");
  write("one", {"\1\0\0\0", 4});
  output("zkgpu run job.yaml");
}

TEST_F(Jobs, NothingIsWrittenUnlessEveryStepPasses) {
  write("out.txt", "old");
  write_job(
      "- {command: ntt, input: pair, output: out.txt}\n- {command: ntt, input: pair, output: '-'}\n"
      "- command: ntt\n  input: pair\n  expect: [8, 3]\n");
  EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 1, "line 9: step 3: expect failed"));
  EXPECT_EQ(read("out.txt"), "old");
  EXPECT_EQ(files().size(), 2);
}

TEST_F(Jobs, BenchTimesEachStep) {
  write_job(
      "- {name: a, command: gen, random: 8}\n- {name: b, command: ntt, input: a}\n- {name: c, command: "
      "convert, input: b, output: c.bin}\n");
  const std::string table = output("zkgpu run job.yaml --bench");
  EXPECT_TRUE(contains(table, "\nb (ntt) ") && contains(table, "\nc (convert) ")) << table;
  EXPECT_EQ(files().size(), 1);
}

TEST_F(Jobs, AnErrorInAnyStepGivesItsLineBeforeAnythingRuns) {
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"- {command: nt}", "line 6: 'nt' is not a command that a step can run; did you mean ntt?"},
      {"- command: ntt\n  input: pair\n  inverze: true",
       "line 8: zkgpu ntt has no option --inverze; did you mean --inverse?"},
      {"- command: ntt\n  input: pair\n  coset: true\n  blowup: 3",
       "line 9: step 2: blowup: 3 is not a power of two"},
      {"- command: ntt\n  input: pair\n  inverse: maybe", "line 8: inverse: expected true or false"},
      {"- command: ntt\n  input: pair\n  size:\n", "line 8: size needs a value"},
      {"- command: ntt\n  input: pair\n  input: pair", "line 8: 'input' is given twice"},
      {"- {command: ntt, input: frist}",
       "line 6: 'frist' names no input and no earlier step; did you mean first?"},
      {"- {name: own, command: ntt, input: own}", "line 6: 'own' names no input"},
      {"- {name: pair, command: ntt}", "line 6: the name 'pair' is taken"},
      {"- command: ntt\n  input: pair\n  expect: [8, 2x]",
       "line 6: step 2: the expectation of step 2: line 8, column 15: '2x'"},
      {"- {command: ntt}", "line 6: ntt needs 'input: A'"},
      {"- {command: ntt, input: later}",
       "line 6: step 2: the input later has no file; give --input later=FILE"},
      {"- {command: ntt, input: absent.bin}", "line 6: step 2: cannot read absent.bin"},
      {"- {command: ntt, input: first.bin}", "name the step in place of the file"},
      {"- {command: ntt, input: pair, output: ./first.bin}", "line 6: step 2: two outputs"},
      {"- {command: ntt, input: first, field: bn254}", "the input is over babybear"},
      {"- {command: ntt, input: first, width: 3}", "no whole number of rows of 3"},
      {"- {name: two, command: gen, random: 4, width: 8}\n- {command: fri-fold, input: two, challenge: [1, "
       "2, 3, 4]}",
       "line 7: step 3: 'two' has rows of 8 elements"},
      {"- {command: ntt, input: pair, device: cpu}", "on the command line"},
      {"- {command: grind, input: first, bits: 3}", "makes no commitment"},
      {"- {command: ntt, input: [pair", "not valid YAML"},
      {"---\nversion: 1", "one job"},
  };
  for (const auto& [step, message] : cases) {
    // Had this step run, it would have ended in status 1.
    write_job("- {name: first, command: ntt, input: pair, expect: [0, 0], output: first.bin}\n" + step);
    EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 2, message)) << step;
  }
  EXPECT_EQ(files().size(), 1);
  write_job("- {command: ntt, input: pair}");
  EXPECT_TRUE(failed_with(run("zkgpu run job.yaml -i piar=x.bin"), 2, "did you mean pair?"));
}

TEST_F(Jobs, AFileOfAnotherKindOrPastALimitIsRefused) {
  std::string bomb = "a0: &a0 [1, 1]\n";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("a{0}: &a{0} [{1}1]\n", i, repeated(fmt::format("*a{}, ", i - 1), 9));
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"", "expected a job"},
      {",", "one job"},
      {"steps: []", "needs 'version: 1'"},
      {"version: 2\nfuture: true", "this zkgpu reads version 1"},
      {"version: 1\nstep: []", "line 2: a job has no key 'step'; did you mean steps?"},
      {"version: 1\noptions: {bits: 3}\nsteps: [{command: gen}]", "line 2: no step takes the option 'bits'"},
      {"a: &a [*a]", "inside its own anchor"},
      {bomb, "aliases expand"},
      {"a: &a 1\nb: [" + repeated("*a, ", 20000) + "]", "16384 aliases"},
      {"version: 1\noptions: {random: 1, open: [" + repeated("0, ", 9999) + "0]}\nsteps:\n" +
           repeated("- {command: merkle}\n", 300),
       "options come to more"},
      {repeated("- ", 17), "nested more than 16"},
      {repeated("[", 100000), "nested more than 16"},
      {"version: 1\nsteps:\n" + repeated("- {command: gen}\n", 4097), "4096 steps"},
      {repeated("#", 1100000), "1048576 bytes"},
  };
  for (const auto& [text, message] : cases) {
    write("job.yaml", text);
    EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 2, message)) << text.substr(0, 80);
  }
}

TEST_F(Jobs, TheLongestChainRuns) {
  std::string steps = "- {name: s0, command: ntt, input: pair}\n";
  for (int i = 1; i < 4095; ++i)
    steps += fmt::format("- {{name: s{}, command: convert, input: s{}}}\n", i, i - 1);
  write_job(steps + "- {command: convert, input: s4094, expect: [8, 2]}");
  output("zkgpu run job.yaml; zkgpu check job.yaml");
}

TEST_F(Jobs, CheckReportsEachCaseAndGoesOnPastFailures) {
  write("cases/sum.txt", "8 2");
  const std::string digest = output("printf '\\10\\0\\0\\0\\2\\0\\0\\0' | sha256sum | head -c 64");
  write_job(
      "- {name: wrong, command: ntt, input: pair, expect: [8, 3], source: \"<a> & \\e[2J\"}\n"
      "- {name: by-file, command: ntt, input: pair, expect: sum.txt, output: never.bin}\n"
      "- {name: by-hash, command: convert, input: wrong, sha256: " +
          digest +
          "}\n"
          "- {name: wrong-hash, command: convert, input: pair, sha256: " +
          digest + "}\n",
      "cases/<mine>.yaml");
  const Ending all = run("zkgpu check cases --junit report.xml");
  EXPECT_EQ(all.status, 1);
  for (const char* part : {"device: cpu", "FAIL  <mine>/wrong  (<a> & \\u001b[2J)", "ok    <mine>/by-file",
                           "ok    <mine>/by-hash", "2 passed, 2 failed"}) {
    EXPECT_TRUE(contains(all.out, part)) << part << "\n" << all;
  }
  EXPECT_TRUE(contains(read("report.xml"), R"(tests="4" failures="2" errors="0")")) << read("report.xml");
  EXPECT_TRUE(contains(read("report.xml"), R"(name="&#60;mine&#62;/by-file")"));
  EXPECT_FALSE(std::filesystem::exists(path("cases/never.bin")));

  EXPECT_TRUE(contains(output("zkgpu check cases --filter BY-HASH"), "1 passed, 0 failed"));
  const Ending none = run("zkgpu check cases --filter nothing");
  EXPECT_TRUE(none.status == 1 && contains(none.err, "no case ran")) << none;
  write("cases/broken.yml", "version: 1\nsteps: 3");
  const Ending broken = run("zkgpu check cases");
  EXPECT_TRUE(broken.status == 2 && contains(broken.out, "2 passed, 3 failed")) << broken;
}

TEST_F(Jobs, TheInstalledFixturesAreFoundFromTheExecutable) {
  output("mkdir -p moved/bin; cp \"$(command -v zkgpu)\" moved/bin");
  EXPECT_TRUE(failed_with(run("moved/bin/zkgpu check"), 3, "no fixtures are installed"));
  write_job("- {command: ntt, input: pair, expect: [8, 2]}", "moved/share/zkgpu/fixtures/only.yaml");
  EXPECT_TRUE(contains(output("moved/bin/zkgpu check"), "1 passed, 0 failed"));
}

TEST_F(Jobs, TheFixturesPassOnTheReference) { output("zkgpu check"); }

TEST_F(Jobs, TheFixturesPassOnVulkan) { output("zkgpu check $FIXTURES --device auto --verify"); }

TEST_F(Jobs, TheSweepComparesSizesWithTheReference) {
  EXPECT_TRUE(contains(output("zkgpu check --device auto --filter sweep/fri-fold"), "2 passed, 0 failed"));
}

TEST(Fixtures, CoverEveryCommandFieldHashAndProverWithASource) {
  std::set<std::string_view> missing;
  for (const cli::Command& command : cli::commands()) missing.insert(command.usage.name);
  for (const Field& field : fields) missing.insert(field.name);
  for (const HashKind& hash : hashes) missing.insert(hash.name);
  for (const Prover& prover : provers) missing.insert(prover.name);

  for (const cli::Fixture& fixture :
       cli::find_fixtures(std::array{std::string(ZKGPU_SOURCE_FOLDER "/fixtures")})) {
    const cli::PreparedJob prepared(cli::open_job(fixture.path), cli::PreparedJob::OnFailure::stop);
    for (size_t i = 0; i < prepared.job().steps.size(); ++i) {
      const cli::JobStep& step = prepared.job().steps[i];
      if (!step.is_case()) continue;
      EXPECT_NE(step.source, "") << fixture.name << "/" << step.name;

      missing.erase(step.command->usage.name);
      const cli::Result& result = *prepared.at(i).result;
      if (result.shape().type.has_field()) missing.erase(field_of(result.shape().field()).name);
      if (const auto prover = step.options[cli::option::like]) missing.erase((*prover)->name);
      if (result.commitment() != nullptr) missing.erase(result.commitment()->document.tree.hash.name);
    }
  }
  EXPECT_EQ(missing, std::set<std::string_view>{});
}

}  // namespace
}  // namespace zkgpu::test
