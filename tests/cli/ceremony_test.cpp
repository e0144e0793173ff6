// The commands that make keys, as their users meet them.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

// c.ptau is unprepared and of power 4, and c.zkey is snarkjs's key from it, with one contribution.
class Ceremonies : public Groth16 {
 protected:
  Ceremonies() {
    output("cp $FIXTURES/circom/ceremony-bn254.ptau c.ptau; cp $FIXTURES/circom/ceremony-bn254.zkey c.zkey");
  }

  void flip(const std::string& from, const std::string& to, size_t at) const {
    std::string file = read(from);
    file.at(at) ^= 1;
    write(to, file);
  }
};

TEST_F(Ceremonies, TheDefaultKeyIsFreshAndFitToUse) {
  output(R"(zkgpu groth16-setup r1cs c.ptau a.zkey --name me; zkgpu groth16-setup r1cs c.ptau > b.zkey
            zkgpu groth16-audit r1cs c.ptau a.zkey
            zkgpu groth16-export a.zkey -o a.json
            zkgpu groth16-prove a.zkey w.wtns p.json; zkgpu groth16-verify a.json public.json p.json)");
  EXPECT_TRUE(failed_with(run("zkgpu groth16-verify b.zkey public.json p.json"), 1, "pairing equation"));
}

// The hashes are those that snarkjs 0.7.6 showed for this ceremony.
TEST_F(Ceremonies, HashesAndTheVerificationKeyAreSnarkjss) {
  const Ending beacon =
      run("zkgpu groth16-contribute c.zkey d.zkey --beacon 0x0102030405060708 --beacon-log-iterations 10 "
          "--name $'\\e[2J'");
  EXPECT_TRUE(contains(beacon.err, "Contribution Hash:\nzkgpu:     14dd13ef d177b5f2 0d4efee7 ebb027ce\n"))
      << beacon;
  const Ending audit = run("zkgpu groth16-audit r1cs c.ptau d.zkey");
  EXPECT_TRUE(audit.out.starts_with("circuit\n\tc89258e2 ef3185f6")) << audit;
  EXPECT_TRUE(contains(audit.out, "contribution 1, named first\n\t358a6463 565420e9")) << audit;
  EXPECT_TRUE(!contains(audit.out, "\x1b") && contains(audit.err, "own ceremony was not verified")) << audit;
  const Json report = Json::parse(output("zkgpu groth16-audit r1cs c.ptau d.zkey --to json"));
  EXPECT_EQ(report["contributions"][1]["name"], "\x1b[2J");
  EXPECT_EQ(report["contributions"][1]["beacon"], "0102030405060708");
  EXPECT_TRUE(output("zkgpu groth16-export k.zkey | sha256sum")
                  .starts_with("b0eeaf0b1c1a47383adc6a26879d6e3b215b60d6"));
}

TEST_F(Ceremonies, ALongNameIsCutTo64UnitsOfUtf16) {
  const std::string start(63, 'x');
  output("zkgpu groth16-contribute c.zkey d.zkey --name " + start + "\xf0\x9f\x94\x91more");
  EXPECT_TRUE(read("d.zkey").ends_with(start + "\xef\xbf\xbd"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-contribute c.zkey --name $'\\xff'"), 2, "--name is not UTF-8"));
}

TEST_F(Ceremonies, PowersWithNoContributionAreOnlyForTests) {
  output("zkgpu gen -f bn254 --random 9 --ptau t.ptau; zkgpu ptau-prepare t.ptau --expect t.ptau");
  for (const std::string line : {"setup r1cs t.ptau t.zkey", "audit r1cs t.ptau t.zkey"}) {
    EXPECT_TRUE(failed_with(run("zkgpu groth16-" + line), 2, "no contribution")) << line;
    output("zkgpu groth16-" + line + " --insecure-key");
  }
  output("zkgpu groth16-setup r1cs t.ptau 0.zkey --initial --insecure-key");
  EXPECT_TRUE(
      failed_with(run("zkgpu groth16-audit r1cs t.ptau 0.zkey --insecure-key"), 1, "anyone can forge"));
  EXPECT_TRUE(contains(run("zkgpu groth16-export 0.zkey").err, "anyone can forge"));
}

TEST_F(Ceremonies, ABadFileIsNamedAndNoOutputIsTouched) {
  output(
      R"(zkgpu ptau-prepare c.ptau whole.ptau; head -c -1 whole.ptau > cut.ptau; head -c -1 c.zkey > cut.zkey
            zkgpu gen -f bn254 --random 4 --ptau small.ptau; cp $FIXTURES/circom/ceremony-bls12-381.ptau other.ptau)");
  flip("c.ptau", "power.ptau", 80 + 3 * 64);
  flip("whole.ptau", "basis.ptau", read("whole.ptau").size() - 1000);
  flip("c.zkey", "point.zkey", read("c.zkey").size() - 600);
  flip("c.zkey", "record.zkey", read("c.zkey").size() - 50);
  write("zeros.ptau", read("whole.ptau").replace(read("whole.ptau").size() - 640, 640, 640, '\0'));
  write("out", "");
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"groth16-setup r1cs cut.ptau out", "cut short"},
           {"groth16-setup r1cs small.ptau out", "use a .ptau of power 4 or more"},
           {"groth16-setup r1cs other.ptau out", "is on bls12-381"},
           {"groth16-setup c.ptau r1cs out", "is a .ptau file, where a .r1cs"},
           {"groth16-setup r1cs power.ptau out", "power 3 of tau in G1 is not on the curve"},
           {"groth16-setup r1cs basis.ptau out", "Lagrange basis of size 2^4, is not on the curve"},
           {"groth16-setup r1cs", "two files are needed"},
           {"groth16-setup r1cs c.ptau out --expect c.zkey", "needs --initial"},
           {"groth16-setup r1cs zeros.ptau out", "is the point at infinity"},
           {"groth16-contribute record.zkey out", "contribution 1 has a transcript that does not follow"},
           {"groth16-contribute cut.zkey out", "cut short"},
           {"groth16-contribute point.zkey out", "point 14 of H is not on the curve"},
           {"groth16-contribute c.zkey out --beacon 12", "--beacon-log-iterations"},
           {"groth16-contribute c.zkey out --beacon 12 --beacon-log-iterations 63", "28"},
           {"groth16-contribute c.zkey out --beacon 123 --beacon-log-iterations 10", "3 hex digits"},
           {"ptau-prepare power.ptau out", "power 3 of tau in G1"},
           {"groth16-audit r1cs c.ptau cut.zkey -o out", "cut short"}}) {
    EXPECT_TRUE(failed_with(run("zkgpu " + line), 2, cause)) << line;
    EXPECT_EQ(read("out"), "") << line;
  }
  EXPECT_TRUE(
      failed_with(run("zkgpu groth16-audit r1cs c.ptau point.zkey"), 1, "point 14 of H is not on the curve"));
}

TEST_F(Ceremonies, AKeyReplacesNoInputAndNoOtherKindOfFileAndGoesToNoTerminal) {
  EXPECT_TRUE(failed_with(run("zkgpu groth16-contribute c.zkey c.zkey"), 2, "would be overwritten"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-setup r1cs *.ptau"), 2, "p.ptau is a .ptau file"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-setup r1cs c.ptau vk.json"), 2, "holds something else"));
  for (const std::string line : {"ptau-prepare *.ptau", "ptau-prepare c.ptau -o p.ptau",
                                 "gen -f bn254 --random 4 --ptau p.ptau", "groth16-export c.zkey -o k.zkey"})
    EXPECT_TRUE(failed_with(run("zkgpu " + line), 2, "would be overwritten")) << line;
  output(
      "zkgpu groth16-setup r1cs c.ptau k.zkey; zkgpu ptau-prepare c.ptau d.ptau; zkgpu ptau-prepare c.ptau "
      "d.ptau");
  for (const std::string line :
       {"groth16-setup r1cs c.ptau", "groth16-contribute c.zkey", "ptau-prepare c.ptau"}) {
    const Ending ending = run_on_terminal("zkgpu " + line);
    EXPECT_TRUE(ending.status == 2 && contains(ending.out, "would go to a terminal")) << ending;
  }
}

TEST_F(Ceremonies, ExpectComparesEveryByte) {
  output("zkgpu groth16-setup r1cs c.ptau 0.zkey --initial; cat 0.zkey r1cs > long.zkey");
  flip("0.zkey", "other.zkey", 5000);
  const std::string again = "zkgpu groth16-setup r1cs c.ptau --initial --expect ";
  EXPECT_EQ(output(again + "0.zkey"), "");
  EXPECT_TRUE(failed_with(run(again + "other.zkey"), 1, "first differ at byte 5000"));
  EXPECT_TRUE(failed_with(run(again + "long.zkey"), 1, "more bytes"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-export c.zkey --expect vk.json"), 1, "elements differ"));
}

TEST_F(Ceremonies, AJobGoesFromACircuitToAVerifiedProof) {
  write("job.yaml", R"(version: 1
options: {insecure-key: true}
steps:
  - {name: powers, command: gen, field: bn254, random: 16, ptau: t.ptau}
  - {name: initial, command: groth16-setup, input: [./r1cs, powers], initial: true}
  - {name: key, command: groth16-contribute, input: initial, contributor: one, output: t.zkey}
  - {command: groth16-audit, input: [./r1cs, powers, key]}
  - {name: vk, command: groth16-export, input: key, output: t.json}
  - {name: proof, command: groth16-prove, input: [key, w.wtns], output: p.json}
  - {command: groth16-verify, input: [vk, proof, proof]}
)");
  EXPECT_TRUE(contains(output(R"(zkgpu run job.yaml; zkgpu groth16-verify t.json public.json p.json
                                 zkgpu groth16-audit r1cs t.ptau t.zkey --insecure-key)"),
                       "named one"));
  EXPECT_TRUE(failed_with(run("sed -i 's/input: initial/input: powers/' job.yaml; zkgpu run job.yaml"), 2,
                          "makes no proving key"));
}

TEST_F(Ceremonies, CoreFilesAreForbiddenBeforeASecretIsDrawn) {
  for (const std::string line : {"groth16-setup r1cs c.ptau", "groth16-contribute c.zkey"}) {
    const std::string calls =
        output("strace -e trace=prctl,getrandom -o ../log zkgpu " + line + " > /dev/null; cat ../log");
    ASSERT_TRUE(contains(calls, ", 32, 0)")) << calls;
    EXPECT_LT(calls.find("PR_SET_DUMPABLE, SUID_DUMP_DISABLE"), calls.find(", 32, 0)")) << line;
  }
}

TEST_F(Ceremonies, ATransformOfPointsTakesPowersToTheirLagrangeBasis) {
  output("zkgpu ptau-prepare c.ptau d.ptau");
  const std::string basis =
      output("zkgpu ntt --like snarkjs --group g2 --inverse --rows 8 c.ptau --to bin --out-montgomery");
  EXPECT_TRUE(basis.size() == 8 * 128 && contains(read("d.ptau"), basis));
  EXPECT_TRUE(failed_with(run("zkgpu ntt --group g1 c.ptau"), 2, "--rows"));
  EXPECT_TRUE(failed_with(run("zkgpu ntt --group g1 c.ptau --rows 8 --coset"), 2, "is for field elements"));
  EXPECT_TRUE(failed_with(run("echo '[[0, 0], [0, 2]]' | zkgpu ntt -f bls12-381 --group g1"), 2,
                          "point 1 is outside its subgroup"));
}

}  // namespace
}  // namespace zkgpu::test
