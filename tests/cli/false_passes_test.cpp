// Checks that must not pass: zkgpu is trusted as a judge.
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

  // The forgery is sound as a tree of other parameters, so only the verifier's own can refuse it.
  void expect_refused(const json& forged, std::string_view parameter) {
    write("forged.json", forged.dump());
    const std::string check = "zkgpu merkle --check forged.json ";
    const Ending trusting = run(check + "--expect root.txt");
    EXPECT_TRUE(trusting.status == 0 && contains(trusting.err, "on trust") &&
                contains(trusting.err, parameter))
        << trusting;
    EXPECT_TRUE(failed_with(run(check + "--rows 64 --width 5 --expect root.txt"), 2, parameter));
    EXPECT_TRUE(failed_with(run(check + "--expect root.json"), 1, parameter));
  }
};

TEST_F(ForgedOpenings, HonestOnesPassAndSayWhatWasTrusted) {
  const std::string check = "zkgpu merkle --check proof.json ";
  for (const char* pinned : {"--expect root.json", "--like openvm --rows 64 --width 5 --expect root.txt"}) {
    const Ending ending = run(check + pinned);
    EXPECT_TRUE(ending.status == 0 && ending.err.empty()) << ending;
  }
  EXPECT_TRUE(contains(run(check + "--rows 64 --expect root.txt").err,
                       "on trust: --hash poseidon2-babybear, --width 5;"));
  EXPECT_TRUE(contains(run(check).err, "--leaves rows, --log-rows-per-query 0, --cap-height 0, the root"));
}

TEST_F(ForgedOpenings, MontgomeryFormIsNotTrustedInSilence) {
  output("zkgpu merkle --like openvm m.txt --open 6 --out-montgomery -o scaled.json");
  const std::string check = "zkgpu merkle --check scaled.json --expect ";
  EXPECT_TRUE(contains(run(check + "root.json").err, "on trust: --in-montgomery"));
  EXPECT_EQ(run(check + "root.json --in-montgomery").err + run(check + "scaled.json").err, "");
}

TEST_F(ForgedOpenings, DoNotPassAsAStoredResult) {
  const std::string commit = "zkgpu merkle --like openvm m.txt --open 6,7 --expect ";
  output(commit + "proof.json");
  json forged = json::parse(read("proof.json"));
  forged["openings"][1]["rows"][0][0] = "1";
  write("forged.json", forged.dump());
  EXPECT_TRUE(failed_with(run(commit + "forged.json"), 1, "leaf 7"));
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
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check forged.json --rows 64 --expect root.txt"), 2,
                          "--leaves digests"));
}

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
  output("zkgpu run job.yaml; iconv -t UTF-16 job.yaml > wide.yaml; zkgpu run wide.yaml");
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

TEST_F(FalsePasses, AWidthThatDropsAnInheritedExtGetsANotice) {
  write("job.yaml", opening +
                        "- {name: a, command: gen, field: babybear, random: 4, ext: 4}\n- {command: ntt, "
                        "input: a, width: 2}\n");
  const Ending ending = run("zkgpu run job.yaml");
  EXPECT_EQ(ending.out, output("zkgpu ntt -f babybear --random 8 --width 2"));
  EXPECT_TRUE(contains(ending.err, "to keep it, give ext: 4")) << ending;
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
