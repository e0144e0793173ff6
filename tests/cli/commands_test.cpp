// The executable's commands, through files and pipes.
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using nlohmann::json;

class Commands : public Shell {
 protected:
  Commands() {
    write("p.json", "[1, 2, 3, 4, 5, 6, 7, 8]");
    write("m.json", "[[1, 2], [3, 4], [5, 6], [7, 9]]");
    write("t.json", R"({"transcript": [{"observe": [1, 2, 3]}]})");
  }
};

TEST_F(Commands, ATransformOfLengthTwoIsASumAndADifference) {
  EXPECT_EQ(output("echo 5 3 | zkgpu ntt -f babybear"), "8\n2\n");
  EXPECT_EQ(output("echo 5 3 | zkgpu ntt -f BabyBear --shift -1"), "2\n8\n");
  EXPECT_EQ(output("echo 5 3 | zkgpu -q ntt -f babybear --coset --device auto --verify"), "98\n2013265833\n");
}

TEST_F(Commands, TheOutputFormatComesFromToThenTheExtensionThenTheInput) {
  EXPECT_EQ(json::parse(output("zkgpu convert -f babybear m.json"))[3], json::array({"7", "9"}));
  EXPECT_EQ(output("zkgpu convert -f babybear m.json -o m.CSV; cat m.CSV"), "1,2\n3,4\n5,6\n7,9\n");
  EXPECT_EQ(output("zkgpu convert -f babybear m.CSV"), "1 2\n3 4\n5 6\n7 9\n");
  EXPECT_EQ(output("zkgpu convert -f babybear m.json --to bin -o m.txt; cat m.txt").size(), 32);
  EXPECT_EQ(output("zkgpu ntt -f bn254 --random 4").size(), 128);
}

TEST_F(Commands, TheOutputMayBeTheInput) {
  EXPECT_EQ(output("zkgpu gen -f goldilocks --random 2^12 -o a.bin; zkgpu ntt -f goldilocks a.bin -o a.bin; "
                   "cat a.bin"),
            output("zkgpu ntt -f goldilocks --random 4096"));
}

TEST_F(Commands, RandomStandsInForWhatGenWrites) {
  output(
      "zkgpu gen -f babybear --random 2^22 --width 2 --seed 4 | zkgpu convert -f babybear -o long.bin\n"
      "zkgpu convert -f babybear --random 2^23 --seed 4 --expect long.bin");
  output(
      "zkgpu gen -f babybear --random 24 --seed 8 -o a.bin; zkgpu gen -f babybear --random 24 --seed 9 -o "
      "b.bin");
  EXPECT_EQ(output("zkgpu ring-mul -f babybear --degree 8 --in-montgomery --random 3 --seed 8"),
            output("zkgpu ring-mul -f babybear --degree 8 --in-montgomery a.bin < b.bin"));
}

TEST_F(Commands, ATreeIsWrittenLayerByLayer) {
  const json document =
      json::parse(output("zkgpu merkle --like triton --leaves digests m.json --tree tree.json --open 2"));
  const json tree = json::parse(read("tree.json"));
  ASSERT_EQ(tree.size(), 7);
  EXPECT_EQ(tree[3], json::array({"7", "9", "0", "0", "0"}));
  EXPECT_EQ(tree[6], document["root"]);
  EXPECT_EQ(document["openings"][0]["siblings"], json::array({tree[3], tree[4]}));
}

TEST_F(Commands, ADoubtfulTableIsNotReadInSilence) {
  const auto convert = [&](std::string_view contents) {
    write("table.csv", contents);
    return run("zkgpu convert -f babybear table.csv");
  };
  EXPECT_TRUE(failed_with(convert("value\n1\n\"\"\n2\n"), 2, "line 3, column 1: a cell is empty"));
  EXPECT_TRUE(failed_with(convert(",a,b\n0,5,6\n1,7,8\n"), 2, "a column of row numbers"));
  EXPECT_TRUE(failed_with(convert({"1\n2\n\0\0\0\0", 8}), 2, "--from bin"));
}

TEST_F(Commands, OnlyOpenVmAndTheHashForbidAnOddHeight) {
  const std::string merkle = "zkgpu merkle --random 3 ";
  EXPECT_EQ(output(merkle + "--like triton --hash poseidon2-babybear"),
            output(merkle + "--hash poseidon2-babybear"));
  EXPECT_TRUE(failed_with(run(merkle + "--like triton"), 2, "tip5 needs a height that is a power of two"));
  EXPECT_TRUE(failed_with(run(merkle + "--like openvm"), 2, "openvm needs a height that is a power of two"));
}

TEST_F(Commands, ABinFileOfTheWrongSizeIsRefusedBeforeItsElementsAreRead) {
  write("huge.bin", "\xff\xff\xff\xff");
  EXPECT_TRUE(failed_with(run("zkgpu ntt -f babybear huge.bin"), 2, "not below the babybear prime"));
  EXPECT_TRUE(failed_with(run("truncate -s 64G huge.bin; timeout 10 zkgpu ntt -f babybear huge.bin"), 2,
                          "stop at 2^27"));
}

TEST_F(Commands, ReadersObeyADocumentsMontgomeryForm) {
  output(
      "zkgpu merkle --like openvm m.json --open 1,3 --out-montgomery -o d.json; zkgpu merkle --check d.json "
      "--expect d.json");
  EXPECT_EQ(json::parse(read("d.json"))["montgomery"], true);
  EXPECT_EQ(output("zkgpu grind --bits 9 d.json"),
            output("zkgpu merkle --like openvm m.json | zkgpu grind --bits 9"));
  output("zkgpu merkle --like openvm m.json --expect d.json");
}

TEST_F(Commands, AForgedOpeningIsAFailedCheck) {
  json document =
      json::parse(output("zkgpu merkle --like openvm m.json --open 1 --cap-height 1 | tee good.json"));
  EXPECT_TRUE(
      failed_with(run("zkgpu merkle --check good.json --cap-height 0"), 2, "contradicts the document"));
  EXPECT_TRUE(failed_with(run("zkgpu grind --bits 1 good.json"), 2, "cap"));
  document["openings"][0]["rows"][0][0] = "4";
  write("row.json", document.dump());
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check row.json --expect good.json"), 1,
                          "leaf 1 does not lead to the cap"));
  document["cap"].erase(1);
  write("cap.json", document.dump());
  EXPECT_TRUE(
      failed_with(run("zkgpu merkle --check cap.json --expect good.json"), 1, "the cap has 1 digests"));
}

TEST_F(Commands, MachinesCanShareASearch) {
  const std::string grind = "zkgpu grind --like openvm --bits 10 t.json --to text ";
  const std::string witness = std::to_string(std::stoul(output(grind)));
  EXPECT_TRUE(failed_with(run(grind + "--count " + witness), 1, "no witness"));
  EXPECT_EQ(output(grind + "--count 1 --start " + witness), witness + "\n");
  EXPECT_EQ(output(grind + "--check " + witness), witness + "\n");
  EXPECT_TRUE(failed_with(run(grind + "--check $((" + witness + " - 1))"), 1, "not a witness"));
}

TEST_F(Commands, AnUnsatisfiedRowIsNamed) {
  write("c.txt", "1 4 9 16 25 35 49 60");
  EXPECT_TRUE(failed_with(run("zkgpu groth16-h --like bellman p.json p.json c.txt"), 1, "row 5 "));
  output("zkgpu groth16-h --like bellman p.json p.json c.txt --unchecked");
  EXPECT_TRUE(contains(run("zkgpu groth16-h --like bellman p.json p.json").err, "not checked"));
  EXPECT_EQ(run("zkgpu groth16-h --like bellman p.json p.json -q").err, "");
}

TEST_F(Commands, BadUsageGetsOneLineAndWritesNothing) {
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"", "--help"},
      {"merkel", "did you mean merkle?"},
      {"ntt --feild goldilocks", "did you mean --field?"},
      {"ntt -f goldilock", "choose goldilocks, "},
      {"ntt -f $'\\e[2J\\n'", "\\u001b[2J\\n"},
      {"ntt p.json", "goldilocks, babybear, koalabear, bn254 or bls12-381"},
      {"ntt -f bn254 -f babybear p.json", "given twice"},
      {"ntt -f bn254 --hash tip5 p.json", "does not fit"},
      {"ntt -f bn254 p.json -o --verify", "--output needs a value"},
      {"ntt -f bn254 --output= p.json", "needs a value"},
      {"ntt -f bn254 --inverse=no p.json", "inverse"},
      {"ntt -f bn254 p.json p.json", "too many"},
      {"ntt -f bn254 absent.json", "absent.json"},
      {"ntt -f bn254 p.json --degree 8", "no option --degree"},
      {"ntt -f bn254 p.json --seed 2", "only with --random"},
      {"ntt -f bn254 p.json --random 8", "stands in for"},
      {"ntt -f bn254 --random 2..8", "only with --bench"},
      {"ntt -f bn254 --random 8 --rows 4", "contradicts"},
      {"ntt -f bn254 --random 2^29", "2^28"},
      {"ntt -f bn254 p.json --rows 16", "--rows 16 contradicts p.json, which has 8 rows"},
      {"ntt -f bn254 p.json --coset --shift 2", "--shift excludes --coset"},
      {"ntt -f bn254 p.json --verify", "the reference itself"},
      {"ntt -f bn254 p.json --no-verify", "--no-verify requires --bench"},
      {"ntt -f bn254 p.json --max-memory 3Gigs", "not a size"},
      {"ntt -f bn254 --expect - < p.json", "only once"},
      {"ring-mul --like jali --random 4", "--degree"},
      {"ring-mul --like jali p.json", "not named; usage: zkgpu ring-mul [OPTIONS] A B"},
      {"ring-mul --like jali m.json <(echo '[[[1, 2]]]')", "B has extension entries of 2"},
      {"ntt -f bn254 $FIXTURES/circom/horner-bn254.wtns", "is a .wtns file, where a list is expected"},
      {"merkle --check t.json --from bin", "--check excludes --from"},
      {"grind --like openvm --bits 3 --from json <<< '{\"state\": [1]}'",
       "standard input: the sponge's state has 1"},
      {"grind --like openvm --bits 3 < <(yes 2>&-)", "past the limit of 268435456 bytes"},
      {"run - < <(yes 2>&-)", "past the limit of 1048576 bytes"},
      {"ring-mul --like openvm p.json p.json", "choose jali"},
      {"fri-fold --like triton p.json", "--challenge"},
      {"fri-fold --like triton --challenge 1,2,3 --width 2 m.json", "contradict the extension"},
      {"merkle -f babybear m.json", "no hash"},
      {"merkle --like triton -f babybear m.json", "does not fit tip5"},
      {"merkle --like triton m.json --open 4", "--open 4 names no leaf: the tree's are 0 to 3"},
      {"merkle --like triton m.json -o x.json --tree ./x.json", "two outputs"},
      {"grind --like openvm t.json", "--bits"},
      {"grind --like openvm t.json --bits 31", "0 to 30"},
      {"grind --like triton t.json --bits 3", "choose plonky3, plonky3-0.8 or openvm"},
      {"groth16-h --like gnark --zkey k --witness w", "snarkjs"},
      {"groth16-h -f bn254 p.json p.json --witness w", "only with --r1cs"},
      {"permute --hash poseidon2-bn254 p.json", "rows of 2 or 3 elements, not of 8; check --width"},
      {"permute --hash poseidon2-bn254 -f babybear --random 1", "--field babybear does not fit"},
      {"merkle --hash poseidon2-bn254 -f babybear --leaves digests --random 1",
       "--field babybear does not fit"},
      {"gen -f bn254", "--random"},
  };
  const auto before = files();
  for (const auto& [words, message] : cases)
    EXPECT_TRUE(failed_with(run("zkgpu " + words), 2, message)) << words;
  EXPECT_EQ(files(), before);
}

TEST_F(Commands, AMatchIsWrittenOnlyToTheOutputFileAndAMismatchNowhere) {
  output("zkgpu ntt -f goldilocks m.json -o e.bin");
  EXPECT_EQ(output("zkgpu ntt -f goldilocks m.json --expect e.bin"), "");
  EXPECT_EQ(output("zkgpu ntt -f goldilocks m.json --expect e.bin -o out.bin; cat out.bin"), read("e.bin"));
  EXPECT_TRUE(failed_with(run("zkgpu ntt -f goldilocks m.json --expect p.json -o out.bin"), 1,
                          "8 of 8 elements differ"));
  EXPECT_TRUE(
      failed_with(run("echo 16 | zkgpu ntt -f goldilocks m.json --expect - -o out.bin"), 1, "8 elements"));
  EXPECT_EQ(read("out.bin"), read("e.bin"));
}

TEST_F(Commands, AModulusTakesThePlaceOfAFieldOnALineAndInAJob) {
  write("x.json", "[0, 1, 0, 0]");
  EXPECT_EQ(output("echo 1 2 3 -1 | zkgpu ring-mul --modulus 17 - x.json"), "1 1 2 3\n");
  EXPECT_EQ(output("zkgpu ring-mul --modulus 17 x.json x.json --to bin | wc -c"), "32\n");
  const std::string batch = "zkgpu ring-mul --modulus 2^63 --degree 64 --random 2^9 ";
  EXPECT_EQ(output(batch + "--device vulkan --max-memory 1M --verify"), output(batch));
  EXPECT_TRUE(failed_with(run("zkgpu ring-mul --modulus 17 -f babybear x.json x.json"), 2, "excludes"));
  EXPECT_TRUE(failed_with(run("zkgpu ring-mul --modulus 1 x.json x.json"), 2, "out of range"));

  const std::string job =
      "version: 1\nsteps:\n- {name: s, command: ring-mul, modulus: 5, input: [x.json, x.json]}\n";
  write("job.yaml", job + "- {command: ring-mul, op: sub, input: [s, x.json], expect: [0, 4, 1, 0]}");
  output("zkgpu run job.yaml");
  write("job.yaml", job + "- {command: ntt, field: babybear, input: s}");
  EXPECT_TRUE(
      failed_with(run("zkgpu run job.yaml"), 2, "holds residues mod 5, where babybear elements are needed"));
}

TEST_F(Commands, OptionsMayStandAnywhereAndOperandsFollowTwoDashes) {
  write("-x", "5 3");
  write("check", "5 3");
  EXPECT_EQ(output("zkgpu -f babybear -q ntt check"), "8\n2\n");
  EXPECT_EQ(output("zkgpu ntt -fbabybear --to=text -- -x"), "8\n2\n");
  EXPECT_EQ(output("zkgpu ntt -f nothing --coset --shift 1 --help"), output("zkgpu ntt -h"));
}

TEST_F(Commands, DevicesAreListedAndChosen) {
  const json first = json::parse(output("zkgpu devices --to json")).at(0);
  EXPECT_TRUE(contains(output("zkgpu devices"), first["name"].get<std::string>()));
  EXPECT_TRUE(contains(run("ZKGPU_DEVICE=0 zkgpu convert -f babybear p.json -v").err,
                       first["name"].get<std::string>()));
  EXPECT_TRUE(failed_with(run("zkgpu convert -f babybear p.json --device 99"), 3, "99"));
}

TEST_F(Commands, HelpShowsEveryOptionAndAnExample) {
  for (const cli::Usage* usage : cli::usages()) {
    const std::string name(usage->name);
    const std::string help = output("zkgpu " + name + " --help");
    for (const cli::Option* option : usage->options())
      EXPECT_TRUE(contains(help, "--" + std::string(option->name))) << name;
    EXPECT_TRUE(contains(help.substr(help.find("Examples:")), "zkgpu " + name)) << name;
  }
  EXPECT_EQ(output("zkgpu help merkle"), output("zkgpu merkle -h"));
  EXPECT_EQ(output("zkgpu --version"), "zkgpu " ZKGPU_VERSION "\n");
}

TEST_F(Commands, ATerminalGetsJsonAndColourAndIsNeverRead) {
  EXPECT_EQ(json::parse(run_on_terminal("zkgpu gen -f babybear --random 3").out).size(), 3);
  const Ending refusal = run_on_terminal("zkgpu ntt -f babybear");
  EXPECT_EQ(refusal.status, 2);
  EXPECT_TRUE(contains(refusal.out, "\x1b[31m")) << refusal;
  EXPECT_FALSE(contains(run_on_terminal("NO_COLOR=1 zkgpu ntt -f babybear").out, "\x1b"));
}

TEST_F(Commands, LongWorkShowsProgressOnlyOnATerminal) {
  // Both wait for their input until the one on the terminal has shown progress.
  const Ending shown = run_on_terminal(
      "{ read -rt 60; echo 1; } | tee >(zkgpu convert -f babybear 2> pipe.txt) | zkgpu convert -f babybear",
      ", 2 s");
  EXPECT_TRUE(contains(shown.out, "\rreading standard input")) << shown;
  EXPECT_EQ(read("pipe.txt"), "");
}

}  // namespace
}  // namespace zkgpu::test
