// What --expect says after a mismatch. Each piece of advice is followed, and has to lead to a match.
#include <fmt/format.h>

#include <regex>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using Lines = std::vector<std::string>;

// Returns each verb of the advice with its words.
std::vector<std::pair<std::string, std::string>> changes_in(const Ending& mismatch) {
  const size_t colon = mismatch.err.find(": ", mismatch.err.find("The expected "));
  const std::string advice = colon == std::string::npos ? "" : mismatch.err.substr(colon + 2);
  static const std::regex change("(add|use|drop|pipe the result to) (.*?)( and |\n)");
  std::vector<std::pair<std::string, std::string>> changes;
  for (std::sregex_iterator found(advice.begin(), advice.end(), change), end; found != end; ++found)
    changes.emplace_back((*found)[1], (*found)[2]);
  return changes;
}

// Changes a command line as a user would who reads the advice.
std::string following(const Ending& mismatch, std::string line) {
  for (const auto& [verb, words] : changes_in(mismatch)) {
    if (verb.starts_with("pipe")) return line + " | " + words;
    line = std::regex_replace(line, std::regex(words.substr(0, words.find(' ')) + "( [^- ]\\S*)?"), "");
    if (verb != "drop") line += " " + words;
  }
  return line;
}

// Returns every choice of one word from each list.
Lines combinations(const std::vector<Lines>& choices) {
  Lines all{""};
  for (const Lines& choice : choices) {
    for (const std::string& start : std::exchange(all, {})) {
      for (const std::string& words : choice) all.push_back(start + " " + words);
    }
  }
  return all;
}

class Advice : public Shell {
 protected:
  // The lines of `ours` take turns against the results of `theirs`.
  void expect_advice_to_match(const std::string& command, const Lines& ours, const Lines& theirs) {
    size_t mismatches = 0;
    for (size_t i = 0; i < theirs.size(); ++i) {
      const std::string line = command + ours[i % ours.size()];
      const Ending mismatch = run(command + theirs[i] + " -o stored.bin; " + line + " --expect stored.bin");
      if (output(line + " --to bin") == read("stored.bin")) {
        EXPECT_EQ(mismatch.status, 0) << line << " against" << theirs[i];
        continue;
      }
      ++mismatches;
      ASSERT_TRUE(failed_with(mismatch, 1, "The expected data is ")) << line << " against" << theirs[i];
      EXPECT_EQ(output(following(mismatch, line + " --to bin")), read("stored.bin"))
          << line << " against" << theirs[i] << "\n"
          << mismatch;
    }
    EXPECT_GT(mismatches, 0) << command;
  }

  // The awk program damages the rows of a transform.
  [[nodiscard]] Ending against_damaged(const std::string& options, const std::string& program) const {
    const std::string ntt = "zkgpu ntt -f babybear --random 32 " + options;
    return run(fmt::format("{0} --to text | awk '{{ i = NR - 1; {1}; print }}' > e.txt; {0} --expect e.txt",
                           ntt, program));
  }
};

const Lines in_orders{"", "--in-order bit-reversed"}, out_orders{"", "--out-order bit-reversed"};
// These are BabyBear's largest root to the powers 5 and -1.
const Lines roots{"", "--root 1053462885", "--root 1713844692"};

TEST_F(Advice, NamesEveryCombinationOfATransformsConventions) {
  expect_advice_to_match("zkgpu ntt -f babybear --random 16 --width 2 ",
                         {"", "--inverse", "--coset --in-order bit-reversed",
                          "--negacyclic --root 1053462885", "--shift 9 --inverse --out-order bit-reversed"},
                         combinations({{"", "--inverse"},
                                       {"", "--coset", "--negacyclic", "--shift 1234"},
                                       in_orders,
                                       out_orders,
                                       roots}));
}

TEST_F(Advice, NamesThoseOfAnExtensionOrAPaddedTransform) {
  Lines theirs = combinations(
      {{"--blowup 4"}, {"--shift 1", "--coset", "--negacyclic", "--shift 77"}, in_orders, roots});
  for (const std::string& padded : combinations({{"--size 32"}, {"", "--coset"}, out_orders}))
    theirs.push_back(padded);
  expect_advice_to_match("zkgpu ntt -f babybear --random 8 --ext 4 ",
                         {"--blowup 4 --coset", "--size 32", "--blowup 4 --shift 1 --out-order bit-reversed",
                          "--blowup 4 --negacyclic", "--size 32 --shift 5"},
                         theirs);
}

TEST_F(Advice, NamesTheFormBesideThem) {
  expect_advice_to_match(
      "zkgpu ntt -f bn254 --random 8 --width 3 ", {"", "--like snarkjs", "--inverse --coset"},
      combinations({{"--in-montgomery", "--out-montgomery"}, {"--coset", "--like snarkjs --inverse"}}));
}

TEST_F(Advice, HoldsForTheSparseInputsThatPeopleTestWith) {
  for (const char* input :
       {"0 1 0 0 0 0 0 0", "0 1 2 3 4 5 6 7", "1 1 1 1 1 1 1 1", "5 0 3 0 0 0 0 0", "0 0 0 1 0 0 0 0"}) {
    write("sparse.txt", input);
    expect_advice_to_match(
        "zkgpu ntt -f babybear sparse.txt ", {""},
        {"--coset", "--negacyclic", "--inverse", "--in-order bit-reversed", "--root 1053462885"});
  }
}

TEST_F(Advice, TheAdviceOnAMismatchIsEnoughForAMatch) {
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
      {ntt, "--inverse --out-montgomery", "", ": drop --inverse and drop --out-montgomery\n"},
      {ntt, "", "--inverse --like snarkjs", ": add --inverse and use --root "},
      {ntt, "--like snarkjs", "--out-order bit-reversed", ": use --root "},
      {ntt + "--negacyclic ", "", "--like snarkjs --out-montgomery", ": use --root "},
      {"zkgpu ntt -f babybear --random 2 ", "", "--inverse", ": add --inverse\n"},
      {ring, "", "--in-montgomery", ": add --in-montgomery\n"},
      {ring, "", "--in-montgomery --out-montgomery", ": add --out-montgomery and add --in-montgomery\n"},
      {ring, "", "| zkgpu convert -f babybear --width 4 --layout rows --out-layout columns",
       ": pipe the result to zkgpu convert -f babybear --width 4 --layout rows --out-layout columns\n"},
      {"zkgpu convert -f babybear --random 4 --width 3 ", "", "--out-order bit-reversed --out-layout columns",
       ": use --out-order bit-reversed and use --out-layout columns\n"},
      {ntt, "--inverse", "--inverse | zkgpu ring-mul -f bls12-381 --degree 1 - <(echo 16)",
       "scaled by n = 16: drop --inverse and use --root "},
      {"zkgpu ntt -f goldilocks --random 4 ", "", "--out-endian big", ": use --out-endian big\n"},
      {"zkgpu merkle --like triton --random 4 --to hex ", "--out-endian big", "",
       ": use --out-endian little\n"},
      // No option gives these.
      {ntt, "", "| zkgpu ring-mul -f bls12-381 --degree 1 - <(echo 3)", "scaled by the constant 3\n"},
      {ntt, "", "--coset | zkgpu ring-mul -f bls12-381 --degree 1 - <(echo 3)",
       "on the coset of 7 and scaled by the constant 3\n"},
      {ntt + "--out-montgomery ", "", "| zkgpu convert -f bls12-381 --out-montgomery",
       "in Montgomery form\n"},
      {"zkgpu permute --hash tip5 --random 1 ", "", "| zkgpu convert -f goldilocks --in-montgomery",
       "divided by the Montgomery factor\n"},
      {"zkgpu merkle --hash tip5 --random 4 ", "", "--out-montgomery | sed s/true/false/",
       "in Montgomery form\n"},
  };
  for (const auto& [command, ours, theirs, advice] : cases) {
    output(command + theirs + " > stored");
    const Ending mismatch = run(command + ours + " --expect stored");
    ASSERT_TRUE(failed_with(mismatch, 1, advice)) << theirs;
    if (changes_in(mismatch).empty()) continue;
    EXPECT_EQ(output(following(mismatch, command + ours)), read("stored")) << mismatch;
  }
}

TEST_F(Advice, AJobIsAdvisedInItsOwnKeys) {
  const auto run_job = [&](const std::string& keys) {
    write("job.yaml",
          "version: 1\nsteps:\n- command: ntt\n  field: babybear\n  random: 8\n  expect: e.bin\n" + keys);
    return run("zkgpu run job.yaml");
  };
  output("zkgpu ntt -f babybear --random 8 --coset --in-order bit-reversed --out-montgomery -o e.bin");
  const Ending mismatch = run_job("  inverse: true\n");
  ASSERT_TRUE(failed_with(mismatch, 1, "drop inverse and "));
  EXPECT_FALSE(contains(mismatch.err, "--")) << mismatch;
  std::string keys;
  for (const auto& [verb, words] : changes_in(mismatch)) keys += verb == "drop" ? "" : "  " + words + "\n";
  EXPECT_EQ(run_job(keys).status, 0) << keys;
  EXPECT_TRUE(failed_with(run_job(keys + "options: {inverse: true}\n"), 1, ": use inverse: null\n"));
  EXPECT_TRUE(failed_with(run_job("  size: 4\n"), 2, "size: 4 is less than"));
}

TEST_F(Advice, WithNoCauseItSaysWhereTheDifferencesLie) {
  for (const auto& [options, damage, place] : std::initializer_list<std::array<const char*, 3>>{
           {"", "if (i >= 8 && i < 12) $1 = i", "lie in rows 8 to 11\n"},
           {"", "if (i % 4 == 1) $1 = i", "lie in rows 1 to 29, at a stride of 4\n"},
           {"", "if (i % 8 >= 4) $1 = i", "lie in 16 of the rows 4 to 31\n"},
           {"--width 5", "$4 = i", "lie in every row; in element 3 of a row\n"}})
    EXPECT_TRUE(failed_with(against_damaged(options, damage), 1, place));
  EXPECT_FALSE(contains(against_damaged("", "if (i == 7) $1 = 1").err, ". The"));
}

TEST_F(Advice, AStoredTreeGivesTheLowestNodeThatDiffers) {
  for (const std::string hash : {"poseidon2-babybear", "keccak -f babybear"}) {
    const std::string merkle = "zkgpu merkle --random 8 --width 3 --hash " + hash;
    output(merkle + " --tree tree.txt; " + merkle + " --tree tree.npy");
    EXPECT_EQ(output(merkle + " --expect tree.txt; " + merkle + " --expect tree.npy"), "");
    const auto against = [&](const std::string& program) {
      return run("awk '" + program + " { $1 = 7 } { print }' tree.txt > e.txt; " + merkle +
                 " --expect e.txt");
    };
    EXPECT_TRUE(failed_with(against("NR == 4 || NR > 9"), 1, "at layer 0 (the leaves), node 3,"));
    EXPECT_TRUE(failed_with(against("NR > 10"), 1, "at layer 1, node 2,"));
    EXPECT_TRUE(failed_with(against("NR == 15"), 1, "at layer 3, node 0,"));
    EXPECT_TRUE(failed_with(run("tac tree.txt | " + merkle + " --expect -"), 1, "stored from the leaves up"));
    EXPECT_TRUE(failed_with(run("head -n 14 tree.txt | " + merkle + " --expect -"), 1, "the result has"));
  }
}

TEST_F(Advice, AWrongRootPointsToTheTree) {
  const std::string merkle = "zkgpu merkle --like openvm --random 8 --width 3 ";
  const Ending wrong = run(merkle + "--seed 2 | " + merkle + "--expect -");
  EXPECT_TRUE(failed_with(wrong, 1, "--tree FILE"));
}

}  // namespace
}  // namespace zkgpu::test
