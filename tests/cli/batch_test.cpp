// groth16-prove --batch as a long-lived worker: one answer a line, whatever happens around it.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

class Batch : public Groth16 {
 protected:
  // Runs `script` beside a worker. In it, `ask NAME` sends a line and prints the answer.
  Ending beside_worker(const std::string& options, const std::string& script) {
    return run("coproc zkgpu groth16-prove -q --batch - " + options + R"(
      worker=$COPROC_PID
      ask() { echo "$1" >&${COPROC[1]}; read -r -t 60 answer <&${COPROC[0]}; echo "$answer"; }
      )" + script +
               "\nexec {COPROC[1]}>&-; wait $worker");
  }

  // Returns each answer's status, which is 0 for a proof.
  static std::vector<int> statuses(const Ending& ending) {
    std::vector<int> all;
    std::istringstream lines(ending.out);
    for (std::string line; std::getline(lines, line);) all.push_back(Json::parse(line).value("status", 0));
    return all;
  }
};

TEST_F(Batch, AnswersEachLineAsItComesAndGoesOnAfterABadOne) {
  const Ending ending =
      beside_worker("k.zkey --blinding 11,13", "ask bad.txt; ask missing.wtns; ask w.wtns > good.json");
  EXPECT_EQ(statuses(ending), (std::vector{1, 2}));
  EXPECT_TRUE(ending.status == 2 && contains(ending.err, "2 of 3 witnesses")) << ending;
  EXPECT_EQ(json("good.json"),
            (Json{{"witness", "w.wtns"}, {"proof", json("proof.json")}, {"public", json("public.json")}}));
}

TEST_F(Batch, NeverRepeatsALineThatNamesNoFile) {
  for (const char* witness : {"# note\n1\n987654321\n", "0x1\n987654321\n", "{\n\"x\": \"987654321\"\n}\n"}) {
    write("list", witness);
    const Ending ending = run("zkgpu groth16-prove k.zkey --batch list -v");
    EXPECT_TRUE(ending.status == 2 && contains(ending.out, "\"line\":2") &&
                !contains(ending.out + ending.err, "987654321"))
        << ending;
  }
}

TEST_F(Batch, GoesOnAfterALineThatCouldBlockOrEndIt) {
  write("list", "fifo\n/dev/stdin\n.\n" + std::string(1 << 20, 'x') + "\ncut.wtns\nw.wtns\r\n");
  const Ending ending =
      run("mkfifo fifo; head -c 200 w.wtns > cut.wtns; cat list | timeout 60 zkgpu groth16-prove k.zkey "
          "--batch -");
  EXPECT_EQ(statuses(ending), (std::vector{2, 2, 2, 2, 2, 0})) << ending;
}

TEST_F(Batch, PrefersANameAsItIsWritten) {
  EXPECT_EQ(statuses(run("cp bad.txt 'w.wtns '; echo 'w.wtns ' | zkgpu groth16-prove k.zkey --batch -")),
            std::vector{1});
}

TEST_F(Batch, AFailedReadIsNotTheEndOfTheList) {
  for (const std::string input : {"< .", "<&-"})
    EXPECT_NE(run("zkgpu groth16-prove k.zkey --batch - " + input).status, 0) << input;
  // The first read of the list is told to try again, as on a pipe that does not block.
  EXPECT_EQ(statuses(run("echo w.wtns > list; strace -f -o ../log -P list -e inject=read:error=EAGAIN:when=1 "
                         "zkgpu groth16-prove k.zkey --batch list; grep -q INJECTED ../log || echo")),
            std::vector{0});
}

TEST_F(Batch, OutlivesItsKeyAndItsCircuit) {
  // Files this large would be mapped.
  output(
      "zkgpu gen -f bn254 --random 1024 --groth16 c; zkgpu gen -f bn254 --random 1024 --seed 2 --groth16 "
      "other");
  EXPECT_EQ(statuses(beside_worker(
                "c.zkey", "ask c.wtns; chmod 600 c.zkey; ask c.wtns; cp other.zkey c.zkey; ask c.wtns")),
            (std::vector{0, 0, 0}));
  const Ending ending =
      beside_worker("k.zkey --r1cs r1cs", "ask w.wtns; yes | head -c 2000 > r1cs; ask bad.txt");
  EXPECT_TRUE(contains(ending.out, "constraint 2")) << ending;
}

}  // namespace
}  // namespace zkgpu::test
