// Checks that must not pass: zkgpu is trusted as a judge.
#include <fmt/format.h>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using FalsePasses = Shell;

TEST_F(FalsePasses, AStoredResultsOwnShapeMustMatch) {
  write("m.json", "[[1, 2, 3], [4, 5, 6]]");
  const auto against = [&](const std::string& stored, const std::string& options = "") {
    write("stored", stored);
    return run("zkgpu convert -f babybear m.json --expect stored " + options);
  };
  for (const char* same :
       {"[1, 2, 3, 4, 5, 6]", "1 2 3\n4 5 6\n", "1\n2\n3\n4\n5\n6\n", "[[[1, 2, 3]], [[4, 5, 6]]]"})
    EXPECT_EQ(against(same).status, 0) << same;
  for (const char* other : {"[[1, 2], [3, 4], [5, 6]]", "1 2\n3 4\n5 6\n", "[[1, 2, 3, 4, 5, 6]]",
                            "[[1], [2], [3], [4], [5], [6]]"}) {
    EXPECT_TRUE(failed_with(against(other), 1, "the result has rows of 3")) << other;
  }
  EXPECT_EQ(against("[[1, 2, 3], [4, 5, 6]]", "--layout columns").status, 0);
}

TEST_F(FalsePasses, ADocumentsParametersMustMatch) {
  // A row of zeros has the same digest whatever its length within a block.
  output(
      "echo 0 0 | zkgpu merkle --like openvm --width 2 -o two.json; zkgpu grind --bits 1 two.json -o "
      "witness.json");
  EXPECT_TRUE(failed_with(run("echo 0 0 0 | zkgpu merkle --like openvm --width 3 --expect two.json"), 1,
                          "--width is 3 here, and 2"));
  output(
      "zkgpu grind --bits 1 two.json --expect witness.json; sed -i 's/\"bits\": 1/\"bits\": 20/' "
      "witness.json");
  EXPECT_TRUE(
      failed_with(run("zkgpu grind --bits 1 two.json --expect witness.json"), 1, "--bits is 1 here, and 20"));
}

const std::string passing = "- {command: gen, field: babybear, random: 1, expect: [1402425377]}\n";
const std::string failing = "- {command: gen, field: babybear, random: 1, expect: [1]}\n";
const std::string opening = "version: 1\nsteps:\n";

TEST_F(FalsePasses, NoStepOfAJobIsSwallowed) {
  const std::string quoted =
      opening + "- command: gen\n  field: babybear\n  random: 1\n  expect: [1402425377]\n  source: ";
  for (const std::string& job :
       {quoted + "\"a\n" + failing, quoted + "'a\n" + failing, quoted + "\"a\n" + failing + "# b\"\n",
        quoted + "&s !!str \"a\n" + failing + "# b\"\n", opening + passing + "# a\u2028" + failing,
        opening + passing + "\x04" + failing}) {
    write("job.yaml", job);
    EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 2, "line ")) << job;
  }
  write("job.yaml", opening + passing + "# a comment\r" + failing);
  EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 1, "line 5: step 2"));
  write("job.yaml", quoted + "\"two\n    lines: here\"");
  output("zkgpu run job.yaml");
  EXPECT_TRUE(failed_with(run("iconv -t UTF-16 job.yaml > wide.yaml; zkgpu run wide.yaml"), 2, "UTF-8"));
}

TEST_F(FalsePasses, CheckShowsAFixturesNotices) {
  write("m.txt", "Title\n5\n");
  write("f.yaml", opening + "- {command: convert, field: babybear, input: m.txt, expect: [5]}\n");
  EXPECT_TRUE(contains(run("zkgpu check f.yaml").err, "skipped the title"));
}

TEST_F(FalsePasses, CheckFollowsLinksAndNamesWhatItSkips) {
  write("cases/a.yaml", opening + passing);
  write("cases/.github/workflow.yml", "on: push");
  write("elsewhere/b.yaml", opening + failing);
  const Ending ending =
      run("ln -s ../elsewhere cases/linked; ln -s .. cases/linked/up; ln -s . cases/loop; zkgpu check cases");
  EXPECT_TRUE(ending.status == 1 && contains(ending.out, "FAIL  linked/b/1") &&
              contains(ending.out, "1 passed, 1 failed"))
      << ending;
  EXPECT_TRUE(contains(ending.err, "skipping the hidden cases/.github")) << ending;
}

TEST_F(FalsePasses, OneBadFileFailsOnlyTheCasesThatNeedIt) {
  write("f.yaml",
        "version: 1\noptions: {field: babybear}\nsteps:\n"
        "- {name: a, command: gen, random: 1, expect: absent.txt}\n- {name: b, command: convert, input: a, "
        "expect: [1402425377]}\n"
        "- {name: c, command: ntt, input: absent.bin}\n- {name: d, command: ntt, input: c, expect: [1]}\n");
  const Ending ending = run("zkgpu check f.yaml");
  EXPECT_EQ(ending.status, 2);
  for (const char* part :
       {"FAIL  f/a", "ok    f/b", "FAIL  f/d", "step c: cannot read absent.bin", "1 passed, 2 failed"}) {
    EXPECT_TRUE(contains(ending.out, part)) << part << ending;
  }
}

TEST_F(FalsePasses, JunitTellsNamesakesApartAndGivesEachFailureABody) {
  write("a/f.yaml", opening + passing);
  write("b/f.yaml", opening + failing);
  EXPECT_EQ(run("zkgpu check a/f.yaml b/f.yaml --junit report.xml").status, 1);
  for (const char* part : {"name=\"a/f/1\"", "name=\"b/f/1\"", "expected 1</failure>"})
    EXPECT_TRUE(contains(read("report.xml"), part)) << read("report.xml");
}

TEST_F(FalsePasses, CheckFailsOnALinkToNothing) {
  write("cases/a.yaml", opening + passing);
  EXPECT_TRUE(contains(run("ln -s unmounted cases/more; zkgpu check cases").out, "1 passed, 1 failed"));
}

TEST_F(FalsePasses, EveryStepThatOnlyChecksIsACase) {
  output(R"(zkgpu merkle --like openvm --random 8 --open 1 -o good.json
            sed -E 's/"index": 1/"index": 2/' good.json > bad.json)");
  for (const char* step : {"- {command: merkle, check: bad.json, expect: good.json}",
                           "- {command: grind, input: good.json, bits: 20, check: 1}"}) {
    write("f.yaml", opening + passing + step);
    const Ending ending = run("zkgpu check f.yaml");
    EXPECT_TRUE(ending.status == 1 && contains(ending.out, "1 passed, 1 failed")) << step << ending;
  }
}

TEST_F(FalsePasses, ASha256IsRefusedWhereItWouldCoverPartOfTheResult) {
  for (const std::string step :
       {"merkle, like: openvm, open: 1", "fri-prove, like: plonky3, field: babybear"}) {
    write("job.yaml",
          fmt::format("{}- {{command: {}, random: 8, sha256: {}}}", opening, step, std::string(64, 'a')));
    EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 2, "sha256")) << step;
  }
}

TEST_F(FalsePasses, AStepMayNotRestateHalfOfAShape) {
  const auto run_step = [&](const std::string& keys) {
    write("job.yaml", opening + "- {name: a, command: gen, field: babybear, random: 4, width: 2, ext: 2}\n" +
                          "- {command: ntt, input: a, to: bin, " + keys + "}\n");
    return run("zkgpu run job.yaml");
  };
  EXPECT_TRUE(failed_with(run_step("width: 2"), 2, "ext"));
  EXPECT_TRUE(failed_with(run_step("ext: 2"), 2, "width"));
  EXPECT_EQ(run_step("width: 2, ext: 1").out, output("zkgpu ntt -f babybear --random 8 --width 2"));
}

TEST_F(FalsePasses, AnInputThatChangesDuringTheRunIsAFailure) {
  output(
      "zkgpu gen -f babybear --random 2^18 -o a.bin; zkgpu gen -f babybear --random 2^18 --seed 2 -o b.bin; "
      "mkfifo fifo");
  // The second operand is opened after the first is mapped.
  EXPECT_TRUE(failed_with(run("zkgpu ring-mul -f babybear --op add --degree 1 a.bin fifo -o out.bin &\n"
                              "{ cp b.bin a.bin; echo 1; } > fifo; wait $!"),
                          3, "a.bin was changed"));
  EXPECT_FALSE(files().contains("out.bin"));
}

TEST_F(FalsePasses, WithNoThreadToSpareASearchStillFindsItsWitness) {
  write("t.json", R"({"transcript": [{"observe": [1, 2, 3]}]})");
  const std::string grind = "zkgpu grind --like openvm --bits 16 t.json";
  EXPECT_EQ(output("OMP_NUM_THREADS=4 strace -f -o ../log -e inject=clone,clone3:error=EAGAIN " + grind +
                   "; grep -q INJECTED ../log"),
            output(grind));
}

}  // namespace
}  // namespace zkgpu::test
