// Proofs and points as other programs write them, and the slips that a message has to name.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

class ProofForms : public Groth16 {
 protected:
  Ending verify(const std::string& rest) { return run("zkgpu groth16-verify vk.json " + rest); }

  // Returns the proof's coordinates in the order of Solidity.
  [[nodiscard]] std::vector<std::string> words() const {
    const Json proof = json("proof.json"), &a = proof["pi_a"], &b = proof["pi_b"], &c = proof["pi_c"];
    return {a[0], a[1], b[0][1], b[0][0], b[1][1], b[1][0], c[0], c[1]};
  }
};

TEST_F(ProofForms, EveryProofThatIsWrittenIsReadBack) {
  for (const char* curve : {"bn254", "bls12-381"}) {
    output(fmt::format(R"(c=$FIXTURES/circom/horner-{}
      for format in bin hex text npy; do for form in "" --ethereum; do
        zkgpu groth16-prove $c.zkey $c.wtns --to $format $form | zkgpu groth16-verify $c-vk.json $c-public.json - $form
      done; done
      zkgpu groth16-prove $c.zkey $c.wtns -o p.csv; zkgpu groth16-verify $c.zkey $c-public.json p.csv
      zkgpu groth16-prove $c.zkey $c.wtns --out-endian big -o p.bin
      zkgpu groth16-verify $c.zkey $c-public.json p.bin --in-endian big --from bin
      echo $c.wtns | zkgpu groth16-prove $c.zkey --batch - | zkgpu groth16-verify $c.zkey - -)",
                       curve));
  }
}

TEST_F(ProofForms, EthereumHasC1FirstAndBigEndianBytes) {
  const std::string prove = "zkgpu groth16-prove k.zkey w.wtns --blinding 11,13 --ethereum ";
  EXPECT_EQ(output(prove + "--to text"), fmt::format("{}\n", fmt::join(words(), " ")));
  EXPECT_EQ(output(prove + "--to hex | tee p.hex"),
            output(fmt::format(PYTHON_WITH_NUMPY " -c 'print(\"\".join(\"%064x\" % n for n in [{}]))'",
                               fmt::join(words(), ","))));
  output(prove + "--expect proof.json; " + prove + "--expect p.hex");
  EXPECT_TRUE(failed_with(verify("public.json p.hex"), 1, "give --ethereum"));
  EXPECT_TRUE(failed_with(run(prove + "-q"), 2, "any format but JSON"));
  EXPECT_TRUE(failed_with(verify("public.json proof.json --ethereum"), 2, "any format but JSON"));
}

TEST_F(ProofForms, OneFileMayHoldAProofAndItsPublicValues) {
  const Json proof = json("proof.json"), values = json("public.json");
  Json wrong = values;
  wrong[0] = "5";
  write("wrong.json", wrong.dump());
  const std::vector<std::string> w = words();
  const std::string call = Json::array({Json::array({w[0], w[1]}),
                                        Json::array({Json::array({w[2], w[3]}), Json::array({w[4], w[5]})}),
                                        Json::array({w[6], w[7]}), values})
                               .dump();
  for (const std::string& both :
       {Json{{"proof", proof}, {"publicSignals", values}}.dump(),
        Json{{"proof", proof}, {"pub_signals", values}}.dump(), call, call.substr(1, call.size() - 2)}) {
    write("both", both);
    EXPECT_EQ(verify("both both").status, 0) << both;
    EXPECT_EQ(verify("both proof.json").status, 0) << both;
    // The values that count are those that the verifier names.
    EXPECT_TRUE(failed_with(verify("wrong.json both"), 1, "does not hold"));
  }
  write("both", Json{{"proof", proof}, {"public", values}, {"publicSignals", wrong}}.dump());
  EXPECT_TRUE(failed_with(verify("both both"), 2, "just one of"));
}

TEST_F(ProofForms, WhatSnarkjsTakesIsTaken) {
  EXPECT_EQ(verify_with("proof.json", "/protocol", "groth").status, 0);
  EXPECT_EQ(verify_with("vk.json", "/curve", "alt_bn128").status, 0);
  EXPECT_EQ(verify_with("proof.json", "/pi_a", {{"X", words()[0]}, {"y", words()[1]}}).status, 0);
  Json key = json("vk.json");
  key.erase("nPublic");
  write("vk.json", key.dump());
  write("noted.json", "// of the last run\n" + read("public.json"));
  EXPECT_EQ(verify("noted.json proof.json").status, 0);
  output(R"(padded() { cat $1; head -c 60 /dev/zero; }
            zkgpu groth16-verify <(padded vk.json) <(padded public.json) <(padded proof.json))");
}

TEST_F(ProofForms, AMessageNamesTheSlip) {
  const std::vector<std::string> w = words();
  const Json swapped = Json::array({Json::array({w[2], w[3]}), Json::array({w[4], w[5]})});
  EXPECT_TRUE(failed_with(verify_with("proof.json", "/pi_b", swapped), 1, "other order"));
  write("swapped.json", Json::array({swapped}).dump());
  write("empty", "");
  write("gnark.json", R"({"Ar": {"X": "1", "Y": "2"}})");
  write("pointer.zkey", "version https://git-lfs.github.com/spec/v1\n");
  write("blob.txt", "0x" + std::string(127, '1') + "2");
  write("tab.yaml", "version: 1\noptions:\n\tfield: babybear\n");
  output("echo 1 > one.txt; zkgpu gen -f bn254 --points g1 --random 1 --out-endian big -o big.bin");
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"groth16 prove k.zkey w.wtns", "zkgpu groth16-prove"},
           {"zkey verify r1cs p.ptau k.zkey", "zkgpu groth16-audit"},
           {"groth16-prove k.zkey $FIXTURES/circom/input.json", "wtns calculate"},
           {"groth16-prove k.zkey empty", "is empty"},
           {"groth16-prove pointer.zkey w.wtns", "git lfs pull"},
           {"groth16-verify vk.json proof.json public.json", "VK PUBLIC PROOF"},
           {"groth16-verify vk.json public.json empty", "is empty"},
           {"groth16-verify vk.json public.json gnark.json", "gnark"},
           {"msm -f bn254 --group g2 swapped.json one.txt", "other order"},
           {"msm -f bn254 big.bin one.txt", "--in-endian big"},
           {"convert -f bls12-381 blob.txt", "--from hex"},
           {"run tab.yaml", "with a tab"}})
    EXPECT_TRUE(failed_with(run("zkgpu " + line), 2, cause)) << line;
}

TEST_F(ProofForms, SymbolsNameTheSignalsOfABrokenConstraint) {
  std::string symbols = "20,-1,0,main.gone\r\n";
  for (int wire = 1; wire < 14; ++wire) symbols += fmt::format("{0},{0},0,main.s[{0}]\r\n", wire);
  write("c.sym", symbols + "21,12,0,main.alias\r\n");
  const std::string prove = "zkgpu groth16-prove k.zkey bad.txt --r1cs r1cs --sym ";
  const Ending ending = run(prove + "c.sym");
  EXPECT_TRUE(failed_with(ending, 1, "constraint 2") && contains(ending.err, "main.s[12]") &&
              !contains(ending.err, "main.s[13]") && !contains(ending.err, "987654321"))
      << ending;
  write("other.sym", "1,14,0,main.x\n");
  EXPECT_TRUE(failed_with(run(prove + "other.sym"), 2, "names wire 14"));
  EXPECT_TRUE(failed_with(run(prove + "vk.json"), 2, "three numbers and a name"));
}

class PointForms : public Shell {
 protected:
  PointForms() {
    write("s.txt", "3 1\n4 1\n");
    write("identity.txt", "1 0\n0 1\n");
  }
};

TEST_F(PointForms, CompressedPointsAreReadAsTheyAreWritten) {
  for (const char* group : {"g1", "g2"}) {
    output(fmt::format(R"(msm() {{ zkgpu msm -f bls12-381 --group {0} "$@"; }}
      zkgpu gen -f bls12-381 --points {0} --random 2 --seed 1 -o plain.bin
      cat > job.yaml <<< '{{version: 1, options: {{field: bls12-381, group: {0}}}, steps: [
        {{name: same, command: msm, input: [plain.bin, identity.txt]}},
        {{command: msm, input: [same, identity.txt], compressed: true, output: p.json}},
        {{command: msm, input: [same, s.txt], compressed: true, output: sums.json}}]}}'
      zkgpu run job.yaml
      for format in bin hex text; do
        msm --compressed p.json identity.txt --to $format | msm --compressed - s.txt --expect sums.json
      done)",
                       group));
    EXPECT_TRUE(failed_with(run(fmt::format("zkgpu msm -f bls12-381 --group {} p.json s.txt", group)), 2,
                            "--compressed"));
  }
  EXPECT_TRUE(failed_with(run("zkgpu msm -f bn254 --random 2 --compressed"), 2, "bls12-381 alone"));
}

TEST_F(PointForms, EthereumsSetupGivesItsPowers) {
  const auto list = [&](const char* group, int seed) {
    return output(fmt::format(
        "zkgpu msm -f bls12-381 --group {} --random 2 --width 2 --seed {} --compressed --to text | "
        "tee {}.txt | sed s/0x//",
        group, seed, seed));
  };
  const std::string old = "2\n2\n" + list("g1", 1) + list("g2", 2);
  write("trusted_setup.txt", old + list("g1", 3));
  write("old.txt", old);
  EXPECT_EQ(output("zkgpu msm trusted_setup.txt identity.txt --compressed --to text"), read("3.txt"));
  EXPECT_EQ(output("zkgpu msm trusted_setup.txt identity.txt --compressed --to text --group g2"),
            read("2.txt"));
  EXPECT_TRUE(failed_with(run("seq 3 | zkgpu msm trusted_setup.txt -"), 2, "has 2 powers"));
  EXPECT_TRUE(failed_with(run("zkgpu msm old.txt s.txt"), 2, "no powers in G1"));
}

TEST_F(PointForms, APointMayBeAnObjectAndACountMayOpenOneFile) {
  write("objects.json", R"([{"x": "1", "y": "0x2"}, {"Y": 2, "X": 1}])");
  write("more.json", R"([{"x": 1, "y": 2}, {"x": 1, "y": 2, "infinity": true}])");
  output(R"(echo '[[1, 2], [1, 2]]' | zkgpu msm -f bn254 - s.txt -o sums.json
            zkgpu msm -f bn254 objects.json s.txt --expect sums.json
            { printf '\2\0\0\0'; zkgpu msm -f bn254 objects.json identity.txt --to bin; } > counted.bin
            zkgpu msm -f bn254 counted.bin s.txt --length-prefix 4 --expect sums.json)");
  EXPECT_TRUE(failed_with(run("zkgpu msm -f bn254 more.json s.txt"), 2, "just x and y"));
  EXPECT_TRUE(
      failed_with(run("zkgpu msm -f bn254 objects.json s.txt --length-prefix 4"), 2, "is for bin and hex"));
}

}  // namespace
}  // namespace zkgpu::test
