// Asks each shell what it would offer, and compares that with the tables of options.
#include <fmt/format.h>

#include <iterator>
#include <map>

#include "cli/commands/commands.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using Words = std::set<std::string>;
// A line up to the cursor, and all that may follow.
using Offers = std::map<std::string, Words>;

constexpr const char* only_file = "data.json";

Words values_of(const cli::Option& option, const cli::Usage& usage) {
  if (option.syntax == cli::Syntax::input_file || option.syntax == cli::Syntax::output_file)
    return {only_file};
  if (option.name == "device") return {"auto", "gpu", "vulkan", "software", "cpu"};
  return {usage.choices_of(option).begin(), usage.choices_of(option).end()};
}

void add_offers(const cli::Usage& usage, const std::string& line, const Words& operands, Offers& offers) {
  offers[line] = operands;
  for (const cli::Option* option : usage.options()) {
    offers[line + "--"].insert(fmt::format("--{}", option->name));
    // Nothing follows the first two, and fish offers the FILE of NAME=FILE from the start.
    if (option->name == "help" || option->name == "version" || option->name == "input") continue;
    const Words next = option->syntax == cli::Syntax::flag ? operands : values_of(*option, usage);
    offers[fmt::format("{}--{} ", line, option->name)] = next;
    if (option->traits.letter != 0) offers[fmt::format("{}-{} ", line, option->traits.letter)] = next;
  }
}

Offers right_offers() {
  Offers offers;
  Words commands;
  for (const cli::Usage* usage : cli::usages()) {
    commands.emplace(usage->name);
    add_offers(*usage, fmt::format("zkgpu {} ", usage->name),
               usage->max_operands > 0 ? Words{only_file} : Words{}, offers);
  }
  add_offers(cli::top_usage(), "zkgpu ", commands, offers);
  offers["zkgpu --device cpu ntt --inv"] = {"--inverse"};
  offers["zkgpu check --filter ntt --in"] = {};
  return offers;
}

class Completions : public Shell {
 protected:
  void expect_right_offers(const std::string& shell, const std::string& options, const std::string& file) {
    if (run("command -v " + shell).status != 0) GTEST_SKIP() << shell << " is not installed";
    const Offers offers = right_offers();
    std::string lines;
    for (const auto& offer : offers) lines += offer.first + "\n";
    write("../lines", lines);
    write(only_file, "");

    std::istringstream answers(output(
        fmt::format("HOME=$PWD/.. {0} {1} '{2}/tests/docs/complete.{0}' '{2}/completions/{3}' ../lines",
                    shell, options, ZKGPU_SOURCE_FOLDER, file)));
    for (const auto& [line, right] : offers) {
      std::string answer;
      ASSERT_TRUE(std::getline(answers, answer)) << "no answer to '" << line << "'";
      std::istringstream words(answer);
      Words offered{std::istream_iterator<std::string>(words), {}};
      // zsh lists the options where nothing else can follow.
      if (right.empty() && line.ends_with(' '))
        std::erase_if(offered, [](const std::string& word) { return word.starts_with('-'); });
      EXPECT_EQ(offered, right) << "after '" << line << "'";
    }
  }
};

TEST_F(Completions, AreWhatTheDeclarationsGive) {
  EXPECT_EQ(output("'" WRITE_COMPLETIONS
                   "' .; for file in *; do diff $file $FIXTURES/../completions/$file; done; ls | wc -l"),
            "3\n")
      << "run ./dev completions";
}

TEST_F(Completions, BashOffersEveryCommandOptionAndValueAndNothingElse) {
  expect_right_offers("bash", "--norc", "zkgpu.bash");
}

TEST_F(Completions, ZshOffersEveryCommandOptionAndValueAndNothingElse) {
  expect_right_offers("zsh", "--no-rcs", "_zkgpu");
}

TEST_F(Completions, FishOffersEveryCommandOptionAndValueAndNothingElse) {
  expect_right_offers("fish", "--no-config", "zkgpu.fish");
}

}  // namespace
}  // namespace zkgpu::test
