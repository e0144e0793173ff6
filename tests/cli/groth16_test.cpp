// msm, groth16-prove and groth16-verify as a user meets them. The expected proofs are snarkjs's.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

constexpr std::string_view q =
    "21888242871839275222246405745257275088696311157297823662689037894645226208583";

TEST_F(Groth16, WritesSnarkjssFiles) {
  const Ending ending = run("zkgpu groth16-prove k.zkey w.wtns ours.json values.json --blinding 11,13");
  EXPECT_TRUE(ending.status == 0 && ending.out.empty() && contains(ending.err, "does not hide")) << ending;
  EXPECT_EQ(json("ours.json"), json("proof.json"));
  EXPECT_EQ(json("values.json"), json("public.json"));
}

TEST_F(Groth16, EachProofIsFreshWhateverTheSeed) {
  const std::string prove = "zkgpu groth16-prove -f bn254 --random 16 --seed 1";
  EXPECT_NE(output(prove), output(prove));
  output(
      "zkgpu gen -f bn254 --random 16 --seed 1 --groth16 c; zkgpu groth16-prove c.zkey c.wtns a.json "
      "b.json\n" +
      prove + " | zkgpu groth16-verify c.zkey b.json -");
}

TEST_F(Groth16, NoInvalidProofIsWrittenAndNoMessageShowsTheWitness) {
  const std::set<std::string> before = files();
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove k.zkey bad.txt a.json b.json"), 1, "--r1cs"));
  const Ending named = run("zkgpu groth16-prove k.zkey bad.txt --r1cs r1cs");
  EXPECT_TRUE(failed_with(named, 1, "constraint 2"));
  const Ending misspelt = run("sed s/987654321/987654321x/ bad.txt | zkgpu groth16-prove k.zkey -");
  EXPECT_TRUE(failed_with(misspelt, 2, "column 36: this is no list of integers"));
  EXPECT_FALSE(
      contains(named.err + misspelt.err + run("zkgpu groth16-prove k.zkey bad.txt -v").err, "987654321"));
  EXPECT_EQ(files(), before);

  output("zkgpu groth16-prove k.zkey bad.txt a.json b.json --unchecked");
  EXPECT_TRUE(failed_with(run("zkgpu groth16-verify vk.json b.json a.json"), 1, "pairing equation"));
}

TEST_F(Groth16, NoInputIsOverwrittenOrShownByAMisplacedName) {
  output("cp w.wtns w2.wtns; tr ' ' '\\n' < bad.txt > lines.txt");
  const std::string key = read("k.zkey");
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove k.zkey *.wtns"), 2, "is a .wtns file"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove k.zkey w.wtns a.json k.zkey"), 2, "is the key"));
  EXPECT_TRUE(
      failed_with(run("zkgpu groth16-prove k.zkey bad.txt ./bad.txt --unchecked"), 2, "is the witness"));
  EXPECT_TRUE(read("w.wtns") == read("w2.wtns") && read("k.zkey") == key);
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove - --batch - < k.zkey"), 2, "standard input"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove k.zkey w.wtns a.bin --to bin"), 2, "--to"));
  write("job.yaml", "{version: 1, steps: [{command: groth16-prove, input: k.zkey, batch: lines.txt}]}");
  EXPECT_TRUE(failed_with(run("zkgpu run job.yaml"), 2, "no job can use it"));
}

TEST_F(Groth16, TheProofAndThePublicValuesReplaceOnlyTheirLike) {
  output(
      "zkgpu convert -f bn254 bad.txt -o w1.json; cp w1.json w2.json; cp w1.json w3.json; mkdir job; cp "
      "k.zkey w1.json job");
  const std::string witness = read("w1.json"), prove = "zkgpu groth16-prove --unchecked k.zkey ";
  write("job/j.yaml",
        "{version: 1, steps: [{command: groth16-prove, unchecked: true, input: [k.zkey, w1.json, p.json, "
        "w1.json]}]}");
  for (const std::string& line :
       {prove + "w?.json", prove + "w1.json new.json w2.json", prove + "- w1.json < w1.json",
        prove + "w1.json -o w1.json", prove + "w1.json -o k.zkey", prove + "w1.json vk.json",
        std::string("zkgpu run job/j.yaml")})
    EXPECT_EQ(run(line).status, 2) << line;
  for (const char* name : {"w1.json", "w2.json", "w3.json", "job/w1.json"})
    EXPECT_EQ(read(name), witness) << name;
  EXPECT_TRUE(
      contains(output("echo log > log; " + prove + "w.wtns /dev/stdout >> log; cat log"), "log\n{\"pi_a\""));
  EXPECT_TRUE(failed_with(run("echo 1 | zkgpu msm p.ptau - -o p.ptau"), 2, "would be overwritten"));
  output("touch empty.json; " + prove + "w.wtns empty.json public.json; " + prove +
         "w.wtns proof.json public.json");
}

TEST_F(Groth16, TheVerifierReadsEscapesAsJsonDefinesThem) {
  const std::string proof = json("proof.json").dump(), unclosed = proof.substr(0, proof.size() - 1);
  write("noted.json", unclosed + R"(, "note": "job \"7\""})");
  output("zkgpu groth16-verify vk.json public.json noted.json");
  for (const char* key : {R"("pi\u005fa")", R"("PI_A")"}) {
    write("twice.json", unclosed + ", " + key + R"(: ["1", "2", "1"]})");
    EXPECT_TRUE(failed_with(run("zkgpu groth16-verify vk.json public.json twice.json"), 2, "twice")) << key;
  }
}

TEST_F(Groth16, ADamagedKeyIsNotBlamedOnTheWitness) {
  output("zkgpu gen -f bn254 --random 16 --groth16 c");
  std::string key = read("c.zkey");
  key[key.size() - 200] ^= 1;
  write("c.zkey", key);
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove c.zkey c.wtns"), 2, "section H is not on the curve"));
  EXPECT_TRUE(failed_with(run("head -c 5000 k.zkey | zkgpu groth16-prove - w.wtns"), 2, "cut short"));
  EXPECT_TRUE(failed_with(run("zkgpu groth16-prove k.zkey c.wtns"), 2, "14 wires"));
}

TEST_F(Groth16, AKeyLargerThanTheDeviceGivesTheSameProof) {
  const std::string prove = "zkgpu groth16-prove -f bn254 --random 1024 --blinding 1,2";
  const Ending small = run(prove + " --device auto --max-memory 1M -v");
  EXPECT_TRUE(contains(small.err, "split into"));
  EXPECT_EQ(small.out, output(prove)) << small;
}

TEST_F(Groth16, AJobVerifiesItsOwnProof) {
  write("job.yaml", R"(version: 1
steps:
  - {name: proof, command: groth16-prove, input: [k.zkey, WITNESS], unchecked: true}
  - {command: groth16-verify, input: [vk.json, proof, proof]})");
  output("sed s/WITNESS/w.wtns/ job.yaml > good.yaml; zkgpu run good.yaml");
  EXPECT_TRUE(
      failed_with(run("sed s/WITNESS/bad.txt/ job.yaml > bad.yaml; zkgpu run bad.yaml"), 1, "invalid"));
  const Ending as_fixture = run("zkgpu check bad.yaml");
  EXPECT_TRUE(as_fixture.status == 1 && contains(as_fixture.out, "the proof is invalid")) << as_fixture;
}

TEST_F(Groth16, TheVerifierRejectsEveryChange) {
  const Json proof = json("proof.json"), key = json("vk.json");
  EXPECT_EQ(verify_with("proof.json", "/pi_a", proof["pi_a"]).status, 0);
  for (const auto& [file, pointer, value, cause] :
       std::vector<std::tuple<std::string, std::string, Json, std::string>>{
           {"proof.json", "/pi_a", proof["pi_c"], "pairing equation"},
           {"proof.json", "/pi_b", key["vk_beta_2"], "pairing equation"},
           {"proof.json", "/pi_c", {"0", "1", "0"}, "pairing equation"},
           {"proof.json", "/pi_a/1", "5", "pi_a is not on the curve"},
           {"proof.json", "/pi_c", {"0", "0", "1"}, "pi_c is not on the curve"},
           {"proof.json", "/pi_b/0/1", q, "not below"},
           {"public.json", "/0", "314142", "pairing equation"},
           // This is the true value, 10, plus r.
           {"public.json", "/2",
            "21888242871839275222246405745257275088548364400416034343698204186575808495627", "not below"},
           {"vk.json", "/IC/0", proof["pi_a"], "pairing equation"}}) {
    EXPECT_TRUE(failed_with(verify_with(file, pointer, value), 1, cause)) << pointer;
  }
}

TEST_F(Groth16, TheVerifierTestsSubgroups) {
  output("for f in vk public proof; do cp $FIXTURES/circom/horner-bls12-381-$f.json $f.json; done");
  EXPECT_TRUE(failed_with(verify_with("proof.json", "/pi_c", {"0", "2", "1"}), 1, "not in the subgroup"));
  EXPECT_TRUE(failed_with(verify_with("vk.json", "/vk_alpha_1", {"0", "2", "1"}), 2, "outside its subgroup"));
}

TEST_F(Groth16, TheVerifierRefusesWhatIsMalformed) {
  EXPECT_TRUE(failed_with(verify_with("public.json", "/3", "0"), 2, "has 4 public values"));
  EXPECT_TRUE(failed_with(verify_with("public.json", "", nullptr), 2, "has 0 public values"));
  EXPECT_TRUE(failed_with(verify_with("proof.json", "/pi_a/2", "2"), 2, "z is neither"));
  EXPECT_TRUE(failed_with(verify_with("proof.json", "/curve", "bls12381"), 2, "the key on bn128"));
  EXPECT_TRUE(failed_with(verify_with("proof.json", "/protocol", "plonk"), 2, "not groth16"));
  EXPECT_TRUE(failed_with(verify_with("vk.json", "/IC/1/0", "5"), 2, "not on the curve"));
}

// BN254's generator is (1, 2).
TEST_F(Groth16, MsmReadsPointsInEachSpelling) {
  write("s.txt", "1\n7\n");
  for (const std::string_view points :
       {"1 2\n0 0\n", "[[1, 2], [0, 0]]", R"([["1", "2", "1"], ["0", "1", "0"]])"})
    EXPECT_EQ(output(fmt::format("zkgpu msm -f bn254 - s.txt --to text <<< '{}'", points)), "1 2\n");
  EXPECT_EQ(output("echo 1 | zkgpu msm p.ptau - --to text"), "1 2\n");
  const std::string random = output("zkgpu msm -f bls12-381 --group g2 --random 9 --seed 4");
  output("zkgpu gen -f bls12-381 --random 9 --seed 5 -o s.bin");
  for (const std::string_view flags : {"", "--to json", "--to text"}) {
    EXPECT_EQ(output(fmt::format("zkgpu gen -f bls12-381 --points g2 --random 9 --seed 4 {} > points\n"
                                 "zkgpu msm -f bls12-381 --group g2 points s.bin --to json",
                                 flags)),
              random);
  }
}

TEST_F(Groth16, MsmNamesABadPointEvenWhereItsScalarIsZero) {
  write("s.txt", "1\n0\n");
  EXPECT_TRUE(failed_with(run("zkgpu msm -f bn254 - s.txt <<< '[[1, 2], [1, 3]]'"), 2,
                          "point 1 is not on the curve"));
  EXPECT_TRUE(failed_with(run(fmt::format("zkgpu msm -f bn254 - s.txt <<< '[[1, 2], [{}, 0]]'", q)), 2,
                          "point 1 has a coordinate"));
  EXPECT_TRUE(failed_with(run("zkgpu msm -f bn254 - s.txt <<< '[[1, 2]]'"), 2, "as many"));
  EXPECT_TRUE(failed_with(run("seq 8 | zkgpu msm p.ptau -"), 2, "has 7 powers"));
  EXPECT_TRUE(failed_with(run("zkgpu msm -f babybear --random 4"), 2, "bn254"));
  EXPECT_TRUE(failed_with(
      run("zkgpu gen -f bn254 --points g1 --random 2 --out-montgomery | zkgpu msm -f bn254 - s.txt"), 2,
      "--points-montgomery"));
}

}  // namespace
}  // namespace zkgpu::test
