// Memory and descriptors grow no faster than the job, and work that cannot fit is refused.
#include <fmt/format.h>

#include "engine/base/control_groups.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

class Limits : public Shell {
 protected:
  void SetUp() override {
    if (run(in_little_memory + "zkgpu --version").status != 0)
      GTEST_SKIP() << "a sanitizer needs more address space";
  }

  // Each {0} in a step stands for its number, and each {1} for that of the step before.
  void write_job(const std::string& name, std::string job, std::string_view step, int steps) const {
    for (int i = 1; i <= steps; ++i) job += fmt::format(fmt::runtime(step), i, i - 1);
    write(name, "version: 1\n" + job);
  }

  const std::string in_little_memory = "ulimit -v 200000; export OMP_NUM_THREADS=1; ";
};

TEST_F(Limits, WorkThatTheHostCannotHoldIsRefusedBeforeItFillsAny) {
  // The operand alone would fit. A second of the CPU's time is too little to fill it.
  const uint64_t columns = memory_allowance() / 3 * 2 / (8 << 20);
  EXPECT_TRUE(
      failed_with(run(fmt::format("ulimit -t 1; zkgpu ntt -f goldilocks --random 2^20 --width {}", columns)),
                  3, "are available"));
}

TEST_F(Limits, OpeningsThatTheHostCannotHoldAreRefused) {
  EXPECT_TRUE(failed_with(run("zkgpu merkle --like openvm --device cpu --random 2^16 --width 16 "
                              "--log-rows-per-query 16 --open $(yes 0 | head -50000 | paste -sd,)"),
                          3, "are available"));
}

TEST_F(Limits, StepsShareTheJobsSourceAndExpectation) {
  std::string ones = "1";
  while (ones.size() < 400'000) ones += ",1";
  write_job("source.yaml",
            "source: " + std::string(500'000, 'x') + "\noptions: {field: babybear, random: 1}\nsteps:\n",
            "- {{command: gen}}\n", 1000);
  write_job("expect.yaml", "options: {field: babybear, random: 1, expect: [" + ones + "]}\nsteps:\n",
            "- {{command: gen}}\n", 1000);
  output(in_little_memory + "zkgpu run source.yaml");
  EXPECT_TRUE(failed_with(run(in_little_memory + "zkgpu run expect.yaml"), 1, "step 1: expect failed"));
}

TEST_F(Limits, StepsShareTheirPoints) {
  output("zkgpu gen -f bn254 --points g1 --random 2^16 -o p.bin; head -c 2M /dev/zero > s.bin");
  write_job("job.yaml", "options: {field: bn254}\nsteps:\n", "- {{command: msm, input: [p.bin, s.bin]}}\n",
            60);
  output(in_little_memory + "zkgpu run job.yaml");
}

TEST_F(Limits, AStrangersProofCostsTheVerifierLittle) {
  output(
      R"(ln -s $FIXTURES/circom/horner-bn254-* .; { echo '{"pi_a": ['; yes 0, | head -c 32M || true; } > large.json)");
  for (const char* files : {"*vk.json *public.json large.json", "*vk.json large.json *proof.json",
                            "large.json *public.json *proof.json"})
    EXPECT_TRUE(failed_with(run(in_little_memory + "zkgpu groth16-verify " + files), 2, "past the limit"))
        << files;
}

TEST_F(Limits, ACircuitTooLargeAsJsonIsSentToItsR1cs) {
  EXPECT_TRUE(failed_with(
      run("echo '{' > c.json; truncate -s 257M c.json; zkgpu groth16-h --like snarkjs --r1cs c.json "
          "--witness $FIXTURES/circom/horner-bn254.wtns"),
      2, ".r1cs"));
}

TEST_F(Limits, AProofThatDoesNotFitNamesAllThatItNeeds) {
  const std::string prove = "zkgpu groth16-prove -f bn254 --random 64 --device vulkan -q --max-memory ";
  const Ending refused = run(prove + "1K");
  ASSERT_TRUE(failed_with(refused, 3, "needs "));
  output(prove + std::to_string(std::stoull(refused.err.substr(refused.err.find("needs ") + 6))));
}

TEST_F(Limits, AJobMayHaveMoreOutputsThanDescriptors) {
  write_job("job.yaml", "options: {field: babybear, random: 1, to: text}\nsteps:\n",
            "- {{command: gen, output: {0}.txt}}\n- {{command: gen, output: /dev/null}}\n", 100);
  EXPECT_EQ(output("ulimit -n 30; zkgpu run job.yaml; cat *.txt | uniq -c | tr -d ' '"), "1001402425377\n");
}

TEST_F(Limits, AnInputIsReadOnceWhateverIsWrittenBetween) {
  write("in.txt", "5 3");
  write_job("job.yaml", "options: {field: babybear}\nsteps:\n",
            "- {{command: ntt, input: in.txt, output: {0}.bin}}\n", 5);
  EXPECT_EQ(output("zkgpu run job.yaml -v 2>&1 | grep -c 'reading in.txt'"), "1\n");
}

TEST_F(Limits, CheckFreesEachResultAfterItsLastUse) {
  write_job("f.yaml", "options: {field: babybear}\nsteps:\n- {name: s0, command: gen, random: 2^21}\n",
            "- {{name: s{0}, command: convert, input: s{1}, out-order: bit-reversed}}\n", 40);
  EXPECT_TRUE(contains(output("echo '- {command: convert, input: s40, expect: s0}' >> f.yaml; " +
                              in_little_memory + "zkgpu check f.yaml"),
                       "1 passed"));
}

TEST_F(Limits, AFixtureThatExhaustsMemoryDoesNotEndTheCheck) {
  write_job("a.yaml", "steps:\n", "- {{command: ntt, field: bn254, random: 2^24, expect: [1]}}\n", 1);
  write_job("b.yaml", "steps:\n", "- {{command: gen, field: babybear, random: 1, expect: [1402425377]}}\n",
            1);
  const Ending ending = run(in_little_memory + "zkgpu check . --junit report.xml");
  EXPECT_TRUE(ending.status == 3 && contains(ending.out, "1 passed, 1 failed") &&
              contains(read("report.xml"), "b/1"))
      << ending;
}

TEST_F(Limits, OmpNumThreadsBoundsTheThreads) {
  const auto threads_started = [&](const std::string& setting) {
    return output(
        "OMP_NUM_THREADS=" + setting +
        " strace -f -o ../log -e trace=clone,clone3 zkgpu gen -f babybear --random 2^22 -o /dev/null\n"
        "grep -c 'clone3\\?(' ../log || true");
  };
  EXPECT_EQ(threads_started("1"), "0\n");
  EXPECT_EQ(threads_started("3,2"), "2\n");
}

}  // namespace
}  // namespace zkgpu::test
