// The executable's commands, through files and pipes.
#include <nlohmann/json.hpp>

#include <regex>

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

  [[nodiscard]] std::vector<json> lines(const std::string& script) const {
    std::vector<json> objects;
    std::istringstream text(output(script));
    for (std::string line; std::getline(text, line);) objects.push_back(json::parse(line));
    return objects;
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

TEST_F(Commands, OpeningsThatAFormatCannotHoldGetANotice) {
  EXPECT_TRUE(contains(run("zkgpu merkle --like triton m.json --open 2 -o root.txt").err, "--to json"));
  EXPECT_EQ(run("zkgpu merkle --like triton m.json -o root.txt").err, "");
}

TEST_F(Commands, ADoubtfulTableIsNotReadInSilence) {
  const auto convert = [&](std::string_view contents) {
    write("table.csv", contents);
    return run("zkgpu convert -f babybear table.csv");
  };
  EXPECT_TRUE(failed_with(convert("value\n1\n\"\"\n2\n"), 2, "line 3, column 1: a cell is empty"));
  EXPECT_TRUE(failed_with(convert(",a,b\n0,5,6\n1,7,8\n"), 2, "a column of row numbers"));
  EXPECT_TRUE(contains(convert({"1\n2\n\0\0\0\0", 8}).err, "it was read as bin"));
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
  EXPECT_TRUE(
      failed_with(run("truncate -s 64G huge.bin; zkgpu ntt -f babybear huge.bin"), 2, "stop at 2^27"));
}

TEST_F(Commands, ReadersObeyADocumentsMontgomeryForm) {
  output(
      "zkgpu merkle --like openvm m.json --open 1,3 --out-montgomery -o d.json; zkgpu merkle --check d.json");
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
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check row.json -q"), 1, "leaf 1 does not lead to the cap"));
  document["cap"].erase(1);
  write("cap.json", document.dump());
  EXPECT_TRUE(failed_with(run("zkgpu merkle --check cap.json -q"), 1, "the cap has 1 digests"));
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
      {"ntt -f goldilock", "did you mean goldilocks?"},
      {"ntt -f $'\\e[2J\\n'", "\\u001b[2J\\n"},
      {"ntt p.json", "goldilocks, babybear, koalabear, bn254 or bls12-381"},
      {"ntt -f bn254 -f babybear p.json", "given twice"},
      {"ntt -f bn254 --hash tip5 p.json", "does not fit"},
      {"ntt -f bn254 p.json -o --verify", "--output needs a value"},
      {"ntt -f bn254 --output= p.json", "needs a value"},
      {"ntt -f bn254 --inverse=no p.json", "takes no value"},
      {"ntt -f bn254 p.json p.json", "too many"},
      {"ntt -f bn254 absent.json", "absent.json"},
      {"ntt -f bn254 p.json --degree 8", "no option --degree"},
      {"ntt -f bn254 p.json --seed 2", "only with --random"},
      {"ntt -f bn254 p.json --random 8", "stands in for"},
      {"ntt -f bn254 --random 2..8", "only with --bench"},
      {"ntt -f bn254 --random 8 --rows 4", "contradicts"},
      {"ntt -f bn254 --random 2^29", "2^28"},
      {"ntt -f bn254 p.json --rows 16", "--rows 16 contradicts p.json, which has 8 rows"},
      {"ntt -f bn254 p.json --coset --shift 2", "--coset excludes --shift"},
      {"ntt -f bn254 p.json --verify", "the reference itself"},
      {"ntt -f bn254 p.json --no-verify", "--no-verify requires --bench"},
      {"ntt -f bn254 p.json --bench -o out.bin", "--output excludes --bench"},
      {"ntt -f bn254 p.json --max-memory 3Gigs", "not a size"},
      {"ntt -f bn254 --expect - < p.json", "only once"},
      {"ring-mul --like jali --random 4", "--degree"},
      {"ring-mul --like jali p.json", "not named; usage: zkgpu ring-mul [OPTIONS] A B"},
      {"ring-mul --like jali m.json <(echo '[[[1, 2]]]')", "B has extension entries of 2"},
      {"ntt -f bn254 $FIXTURES/circom/horner-bn254.wtns", "resembles a circom file"},
      {"merkle --check t.json --from bin", "a document, which is JSON"},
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
      {"grind --like triton t.json --bits 3", "choose plonky3 or openvm"},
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

TEST_F(Commands, AMismatchNamesTheOptionThatWouldMatch) {
  const std::string ntt = "zkgpu ntt -f bls12-381 --random 16 --width 2 ";
  const auto advice = [&](const std::string& theirs, const std::string& ours = "") {
    return run(ntt + theirs + " > e.bin; " + ntt + ours + " --expect e.bin");
  };
  EXPECT_TRUE(failed_with(advice("--out-order bit-reversed"), 1, "use --out-order bit-reversed"));
  EXPECT_TRUE(failed_with(advice("", "--out-order bit-reversed"), 1, "use --out-order natural"));
  EXPECT_TRUE(failed_with(advice("--out-montgomery"), 1, "add --out-montgomery"));
  EXPECT_TRUE(failed_with(advice("", "--out-montgomery"), 1, "drop --out-montgomery"));
  EXPECT_TRUE(failed_with(advice("--in-montgomery"), 1, "add --in-montgomery"));
  EXPECT_TRUE(failed_with(advice("| zkgpu convert -f bls12-381 --width 2 --out-layout columns"), 1,
                          "--out-layout columns"));
  EXPECT_TRUE(failed_with(advice("| zkgpu ring-mul -f bls12-381 --degree 1 - <(echo 3)"), 1,
                          "scaled by the constant 3"));

  const Ending other_root = advice("--like snarkjs");
  ASSERT_TRUE(failed_with(other_root, 1, "use --like snarkjs or --root "));
  output(ntt + "--expect e.bin " + other_root.err.substr(other_root.err.rfind("--root")));
}

// Changes a command line as a user would who reads the advice, and takes the first of any two ways.
std::string following(const std::string& advice, std::string line) {
  const std::regex change("(add|use|drop|pipe the result to) (.*?)( or .*?)?( and |\n)");
  for (std::sregex_iterator found(advice.begin(), advice.end(), change), end; found != end; ++found) {
    const std::string verb = (*found)[1], words = (*found)[2];
    if (verb == "drop") {
      line = std::regex_replace(line, std::regex(words + "( [a-z]\\S*)?"), "");
    } else {
      line += (verb.starts_with("pipe") ? " | " : " ") + words;
    }
  }
  return line;
}

TEST_F(Commands, TheAdviceOnAMismatchIsEnoughForAMatch) {
  struct Case {
    std::string command;
    std::string ours;
    std::string theirs;
    std::string advice;
  };
  const std::string ntt = "zkgpu ntt -f bls12-381 --random 16 ";
  const std::string ring = "zkgpu ring-mul -f babybear --degree 4 --random 4 ";
  const std::initializer_list<Case> cases{
      {ntt, "", "--inverse", ": add --inverse\n"},
      {ntt, "--inverse --out-montgomery", "", ": drop --out-montgomery and drop --inverse\n"},
      {ntt, "", "--inverse --like snarkjs", ": add --inverse and use --like snarkjs or --root "},
      {ntt, "--like snarkjs", "--out-order bit-reversed", ": drop --like or use --root "},
      {ntt + "--negacyclic ", "", "--like snarkjs --out-montgomery",
       ": add --out-montgomery and use --like snarkjs"},
      {"zkgpu ntt -f babybear --random 2 ", "", "--inverse", ": add --inverse\n"},
      {ring, "", "--in-montgomery", ": add --in-montgomery\n"},
      {ring, "", "--in-montgomery --out-montgomery", ": add --out-montgomery and add --in-montgomery\n"},
      {ring, "", "| zkgpu convert -f babybear --width 4 --layout rows --out-layout columns",
       ": pipe the result to zkgpu convert -f babybear --width 4 --layout rows --out-layout columns\n"},
      {"zkgpu convert -f babybear --random 4 --width 3 ", "", "--out-order bit-reversed --out-layout columns",
       ": use --out-order bit-reversed and use --out-layout columns\n"},
      // No option gives these.
      {ntt + "--out-montgomery ", "", "| zkgpu convert -f bls12-381 --out-montgomery",
       "in Montgomery form\n"},
      {"zkgpu permute --hash tip5 --random 1 ", "", "| zkgpu convert -f goldilocks --in-montgomery",
       "divided by the Montgomery factor\n"},
      {"zkgpu merkle --hash tip5 m.json ", "", "--out-montgomery | sed s/true/false/",
       ": correct that document's \"montgomery\"\n"},
  };
  for (const auto& [command, ours, theirs, advice] : cases) {
    output(command + theirs + " > stored");
    const Ending mismatch = run(command + ours + " --expect stored");
    ASSERT_TRUE(failed_with(mismatch, 1, advice)) << theirs;
    const size_t colon = mismatch.err.find(": ", mismatch.err.find("The expected data is"));
    if (colon == std::string::npos || contains(advice, "correct that")) continue;
    EXPECT_EQ(output(following(mismatch.err.substr(colon + 2), command + ours)), read("stored")) << mismatch;
  }
}

TEST_F(Commands, BenchSweepsAndPrintsAnObjectALine) {
  const auto sizes =
      lines("zkgpu ntt -f babybear --width 3 --bench --random 2^4..2^5 --to json --device auto");
  ASSERT_EQ(sizes.size(), 2);
  for (const char* key : {"version", "command", "args", "field", "device", "device_type", "driver",
                          "upload_ms", "download_ms", "startup_ms"}) {
    EXPECT_TRUE(sizes[0].contains(key)) << key;
  }
  EXPECT_EQ(sizes[1]["rows"], 32);
  EXPECT_EQ(sizes[1]["width"], 3);
  EXPECT_EQ(sizes[1]["verified"], true);
  EXPECT_GT(sizes[1]["runs"], 0);
  EXPECT_LE(sizes[1]["kernel_ms"]["min"], sizes[1]["kernel_ms"]["median"]);
  EXPECT_LE(sizes[1]["kernel_ms"]["median"], sizes[1]["kernel_ms"]["p95"]);
  EXPECT_EQ(
      lines("zkgpu ntt -f babybear p.json --bench --no-verify --to json --device auto").at(0)["verified"],
      false);
}

TEST_F(Commands, BenchTakesPipedInputAndDoesNotVerifyTheReference) {
  const auto timed = lines("zkgpu ntt -f babybear --bench --to json < p.json");
  ASSERT_EQ(timed.size(), 1);
  EXPECT_EQ(timed[0]["rows"], 8);
  EXPECT_EQ(timed[0]["verified"], false);
}

TEST_F(Commands, BenchWaitsForASlowPipe) {
  EXPECT_EQ(lines("{ sleep 1.5; cat p.json; } | zkgpu ntt -f babybear --bench --to json").at(0)["rows"], 8);
}

TEST_F(Commands, OptionsMayStandAnywhereAndOperandsFollowTwoDashes) {
  write("-x", "5 3");
  write("check", "5 3");
  EXPECT_EQ(output("zkgpu -f babybear -q ntt check"), "8\n2\n");
  EXPECT_EQ(output("zkgpu ntt -fbabybear --to=text -- -x"), "8\n2\n");
  EXPECT_EQ(output("zkgpu ntt -f nothing --coset --shift 1 --help"), output("zkgpu ntt -h"));
}

TEST_F(Commands, BenchNeedsNoInputAndSkipsWhatDoesNotFit) {
  EXPECT_GT(lines("zkgpu grind --hash poseidon2-koalabear --bench --to json").at(0)["candidates_per_s"], 0);
  const std::string table = output("zkgpu ntt -f babybear --bench --max-memory 1M --device auto");
  EXPECT_TRUE(contains(table, "elements/s")) << table;
  EXPECT_TRUE(contains(table, "2^22      1  skipped")) << table;
}

TEST_F(Commands, BenchAloneSurveysEveryKernel) {
  std::set<std::string> surveyed;
  // With no memory each kernel is planned and reported, and none takes time.
  for (const json& kernel : lines("zkgpu --bench --to json --device auto --max-memory 1"))
    surveyed.insert(kernel["command"]);
  for (const cli::Command& command : cli::commands()) {
    EXPECT_EQ(surveyed.contains(std::string(command.usage.name)), command.usage.find("bench") != nullptr);
  }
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

TEST_F(Commands, ExamplesInHelpAreValidCommandLines) {
  for (const cli::Usage* usage : cli::usages()) {
    for (const cli::Example& example : usage->examples) {
      std::istringstream words(std::string(example.line.substr(example.line.rfind("zkgpu ") + 6)));
      EXPECT_NO_THROW(cli::parser().parse({std::istream_iterator<std::string>(words), {}})) << example.line;
    }
  }
}

TEST_F(Commands, ATerminalGetsJsonAndColourAndIsNeverRead) {
  EXPECT_EQ(json::parse(run_on_terminal("zkgpu gen -f babybear --random 3").out).size(), 3);
  const Ending refusal = run_on_terminal("zkgpu ntt -f babybear");
  EXPECT_EQ(refusal.status, 2);
  EXPECT_TRUE(contains(refusal.out, "\x1b[31merror")) << refusal;
  EXPECT_FALSE(contains(run_on_terminal("NO_COLOR=1 zkgpu ntt -f babybear").out, "\x1b"));
}

TEST_F(Commands, LongWorkShowsProgressOnlyOnATerminal) {
  const std::string slow = "slow() { { sleep 2; echo 1; } | zkgpu convert -f babybear \"$@\"; }\n";
  const Ending shown = run_on_terminal(slow + "slow 2> pipe.txt & slow; wait");
  EXPECT_TRUE(contains(shown.out, "\rreading standard input")) << shown;
  EXPECT_EQ(read("pipe.txt"), "");
}

}  // namespace
}  // namespace zkgpu::test
