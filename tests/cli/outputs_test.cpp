// No run loses a file: outputs are replaced all together, once they are on the disk, or not at all.
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

const std::string commit = "zkgpu merkle --hash tip5 --random 2 ";
const std::string renames = "rename,renameat,renameat2";

class OutputFiles : public Shell {
 protected:
  OutputFiles() {
    write("root.json", "old");
    write("tree.txt", "old");
  }

  void expect_both_old() const {
    EXPECT_EQ(read("root.json") + read("tree.txt"), "oldold");
    EXPECT_EQ(files().size(), 2);
  }
};

TEST_F(OutputFiles, AreOnTheDiskBeforeTheyReplaceAnother) {
  EXPECT_EQ(output("strace -f -o ../log -e trace=fsync,fdatasync," + renames + " " + commit +
                   "-o root.json --tree tree.txt\n"
                   "grep -oE 'sync|rename' ../log | uniq -c | head -n 1 | tr -d ' '"),
            "2sync\n");
}

TEST_F(OutputFiles, StayAsTheyWereWhenTheLastCannotBeReplaced) {
  // The first file changes places with its successor, by renameat2, and only the last is simply renamed.
  const Ending ending = run("strace -f -o ../log -e 'inject=?rename,?renameat:error=EPERM:when=1' " + commit +
                            "-o root.json --tree tree.txt");
  EXPECT_TRUE(failed_with(ending, 3, "tree.txt: Operation not permitted"));
  expect_both_old();
}

TEST_F(OutputFiles, AreAllReplacedOnceTheFirstIsWhateverSignalComes) {
  output("strace -f -o ../log -e inject=" + renames + ":signal=SIGTERM:when=1 " + commit +
         "-o root.json --tree tree.txt; grep -q SIGTERM ../log");
  EXPECT_EQ(read("root.json"), output(commit));
  EXPECT_NE(read("tree.txt"), "old");
}

TEST_F(OutputFiles, MayNotBeOneFileUnderTwoNames) {
  for (const char* line : {"--tree root.json >> root.json", "-o ../new --tree ../link",
                           "-o root.json --tree ../hard", "--tree /dev/stdout | cat"}) {
    EXPECT_TRUE(
        failed_with(run("ln -sf new ../link; ln -f root.json ../hard; " + commit + line), 2, "two outputs"))
        << line;
  }
  expect_both_old();
}

TEST_F(OutputFiles, MayNotBeTheJobOrWhatItChecks) {
  const std::string job =
      "version: 1\nsteps:\n- {command: gen, field: babybear, random: 1, expect: stored.txt}\n";
  write("f.yaml", job);
  write("stored.txt", "1402425377");
  EXPECT_TRUE(failed_with(run("zkgpu check . --junit f.yaml"), 2, "would overwrite"));
  EXPECT_TRUE(failed_with(run("zkgpu check . --junit stored.txt > ../report"), 2, "would overwrite"));
  EXPECT_TRUE(
      failed_with(run("zkgpu check . --filter none --junit stored.txt > ../report"), 2, "would overwrite"));
  EXPECT_TRUE(failed_with(run("zkgpu run - -o f.yaml < f.yaml"), 2, "the job itself"));
  EXPECT_TRUE(failed_with(run("zkgpu run f.yaml -o f.yaml"), 2, "the job itself"));
  EXPECT_EQ(read("f.yaml") + read("stored.txt"), job + "1402425377");
}

TEST_F(OutputFiles, ThroughStandardOutputKeepTheirNeighbours) {
  for (const std::string path : {"/dev/stdout", "/proc/thread-self/fd/1"}) {
    EXPECT_EQ(output("{ echo before; zkgpu gen -f babybear --random 1 --to text -o " + path +
                     "; echo after; } > log; cat log"),
              "before\n1402425377\nafter\n");
  }
}

TEST_F(OutputFiles, KeepTheirAccessControlList) {
  if (run("setfacl -m u:1234:rw,g::-,o::- root.json").status != 0)
    GTEST_SKIP() << "this file system has no such lists";
  const std::string before = output("getfacl root.json");
  EXPECT_EQ(output(commit + "-o root.json; getfacl root.json"), before);
}

TEST_F(OutputFiles, OfSeveralStepsTakeTurnsAtAPipe) {
  write("job.yaml",
        "version: 1\noptions: {field: babybear, random: 1, to: text, output: pipe}\nsteps: [{command: gen}, "
        "{command: gen}]\n");
  EXPECT_EQ(output("mkfifo pipe; cat pipe & zkgpu run job.yaml; wait"), "1402425377\n1402425377\n");
}

TEST_F(OutputFiles, AnExtensionAloneDropsNothingThatWasAskedFor) {
  for (const std::string command :
       {"merkle --like openvm --open 3", "fri-prove --like plonky3 -f babybear --query-bits 1"}) {
    const std::string line = "zkgpu " + command + " --random 8 -o ";
    for (const char* name : {"x.txt", "x.bin"})
      EXPECT_TRUE(failed_with(run(line + name), 2, "--to")) << command;
    EXPECT_EQ(output(line + "x.bin --to bin 2>&1; wc -c < x.bin; rm x.bin"), "32\n");
  }
}

}  // namespace
}  // namespace zkgpu::test
