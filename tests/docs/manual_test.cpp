// Compares the pages with the tables of options, fields, hashes and provers, and with each other.
#include <fmt/format.h>

#include <map>

#include "cli/commands/commands.hpp"
#include "engine/base/bits.hpp"
#include "engine/base/text.hpp"
#include "engine/data/fri.hpp"
#include "engine/io/limits.hpp"
#include "engine/ops/checks.hpp"
#include "tests/cli/shell.hpp"
#include "tests/docs/pages.hpp"

namespace zkgpu::test {
namespace {

using Names = std::set<std::string>;

constexpr const char* front_page = "man/zkgpu.1.md";

std::string page_of(const cli::Usage& usage) { return fmt::format("man/zkgpu-{}.1.md", usage.name); }

// The text under a heading, or of the whole page.
std::string text_of(const std::string& page, const std::string& heading = "") {
  std::string text;
  bool wanted = heading.empty();
  for (const std::string& line : lines_of(page)) {
    if (!heading.empty() && line.starts_with("## ")) wanted = line == "## " + heading;
    if (wanted) text += line + "\n";
  }
  return text;
}

// Every piece that starts with `mark` and goes on up to one of `ends`, without the mark.
Names marked(const std::string& text, const std::string& mark, const char* ends) {
  Names pieces;
  for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    at += mark.size();
    pieces.insert(text.substr(at, text.find_first_of(ends, at) - at));
  }
  return pieces;
}

Names options_in(const std::string& text) { return marked(text, "`--", "` "); }

// The paragraphs of the section OPTIONS that define one, by its name.
std::map<std::string, std::string> definitions_of(const std::string& page) {
  std::map<std::string, std::string> definitions;
  const std::string text = text_of(page, "OPTIONS");
  for (size_t at = text.find("\n\n`-"); at != std::string::npos; at = text.find("\n\n`-", at + 1)) {
    const std::string paragraph = text.substr(at + 2, text.find("\n\n", at + 2) - at - 2);
    const std::string name = *options_in(paragraph.substr(0, paragraph.find('\n'))).begin();
    EXPECT_TRUE(definitions.emplace(name, paragraph).second) << page << " defines --" << name << " twice";
  }
  return definitions;
}

void expect_defined(const cli::Option& option, const std::string& page) {
  const std::string letter = option.traits.letter == 0 ? "" : fmt::format("`-{}`, ", option.traits.letter);
  // The front page defines one value, and says which commands take a list of them.
  const bool is_one_value = page == front_page && std::ranges::count(option.placeholder, ',') < 2;
  const std::string_view placeholder = is_one_value ? trim(option.placeholder, ",.") : option.placeholder;
  const std::string value = placeholder.empty() ? "" : fmt::format(" *{}*", placeholder);
  const std::string term = fmt::format("{}`--{}`{}", letter, option.name, value);
  const std::string definition = definitions_of(page)[std::string(option.name)];
  EXPECT_TRUE(definition.starts_with(term + "\n: ")) << page << " does not define " << term;
  for (const std::string_view choice : option.choices) {
    EXPECT_TRUE(contains(definition, fmt::format("`{}`", choice)))
        << page << " does not give " << choice << " for " << term;
  }
}

Names names_of(const cli::Usage& usage) {
  Names names;
  for (const cli::Option* option : usage.options()) names.emplace(option->name);
  return names;
}

TEST(Manual, EachOptionOfACommandIsOnItsPageOrTheFrontPageAndNoOtherIs) {
  Names shared = names_of(cli::top_usage());
  for (const cli::Option* option : cli::top_usage().options()) expect_defined(*option, front_page);
  for (const cli::Usage* usage : cli::usages()) {
    const std::string page = page_of(*usage);
    auto own = definitions_of(page);
    for (const cli::Option* option : usage->options()) {
      const bool is_own = own.erase(std::string(option->name)) > 0;
      expect_defined(*option, is_own ? page : front_page);
      if (!is_own) shared.emplace(option->name);
    }
    EXPECT_TRUE(own.empty()) << page << " defines --" << own.begin()->first;
  }
  for (const auto& [name, definition] : definitions_of(front_page))
    EXPECT_TRUE(shared.contains(name)) << "no command shares --" << name;
}

TEST(Manual, EveryOptionThatItMentionsExists) {
  Names known = names_of(cli::top_usage());
  for (const cli::Usage* usage : cli::usages()) known.merge(names_of(*usage));
  known.insert("compile-no-warning-as-error");  // CMake's
  for (const std::string& page : all_pages()) {
    for (const std::string& name : options_in(text_of(page)))
      EXPECT_TRUE(known.contains(name)) << page << " mentions --" << name;
  }
}

TEST(Manual, TheCommandsAreThePagesOfSectionOne) {
  Names of_commands{front_page};
  for (const cli::Usage* usage : cli::usages()) of_commands.insert(page_of(*usage));
  Names pages = all_pages();
  std::erase_if(pages, [](const std::string& page) { return !page.ends_with(".1.md"); });
  EXPECT_EQ(pages, of_commands);
}

Names pages_cited_by(const std::string& page) {
  Names cited;
  for (const std::string& path : marked(text_of(page), "](man/", ")")) cited.insert("man/" + path);
  for (const std::string library : {"libzkgpu", "librapidsnark"}) {
    if (contains(text_of(page), "**" + library + "**(3)")) cited.insert("man/" + library + ".3.md");
  }
  for (const std::string& name : marked(text_of(page), "**zkgpu", ") \n")) {
    if (const size_t end = name.find("**("); end != std::string::npos)
      cited.insert(fmt::format("man/zkgpu{}.{}.md", name.substr(0, end), name.substr(end + 3)));
  }
  return cited;
}

TEST(Manual, TheReadmeAndTheFrontPageLeadToEveryPageAndNoPageToAMissingOne) {
  const Names pages = all_pages();
  for (const std::string& page : pages) {
    for (const std::string& cited : pages_cited_by(page))
      EXPECT_TRUE(pages.contains(cited)) << page << " cites " << cited;
    if (page == "README.md") continue;
    EXPECT_TRUE(pages_cited_by("README.md").contains(page)) << page;
    EXPECT_TRUE(page == front_page || pages_cited_by(front_page).contains(page)) << page;
  }
}

void expect_row(const std::string& page, const std::string& start, const std::string& end) {
  const auto is_row = [&](const std::string& line) { return line.starts_with(start) && line.ends_with(end); };
  EXPECT_TRUE(std::ranges::any_of(lines_of(page), is_row)) << page << " has no " << start << "..." << end;
}

TEST(Manual, ItsTablesHoldEveryFieldHashAndProver) {
  for (const Field& field : fields) {
    expect_row(front_page, fmt::format("| {} |", field.name),
               fmt::format("| {} | 2^{} | {} |", field.generator, field.two_adicity, field.element_bytes));
  }
  for (const HashKind& kind : hashes) {
    const Hash hash(kind.id);
    expect_row(front_page, fmt::format("| {} | {} |", hash.name, field_of(hash.data_field).name),
               fmt::format("| {} {} | {} | {} |", hash.sponge.width,
                           hash.has_lanes() ? "lanes" : field_of(hash.state_field()).name, hash.digest_length,
                           hash.block_length()));
  }
  for (const Prover& prover : provers)
    expect_row("man/zkgpu-provers.7.md", fmt::format("| {} | ", prover.name), "|");
}

TEST(Manual, EachProversVersionIsOneThatItsFixturesName) {
  for (const Prover& prover : provers) {
    std::string sources;
    for (const auto& entry : std::filesystem::directory_iterator(source_folder / "fixtures")) {
      if (!entry.path().filename().string().starts_with(prover.name)) continue;
      for (const std::string& line : lines_of(entry.path()))
        sources += line.starts_with("source: ") ? line : "";
    }
    const Names versions =
        marked(text_of("man/zkgpu-provers.7.md"), fmt::format("\n| {} | ", prover.name), " ");
    ASSERT_EQ(versions.size(), 1) << prover.name;
    EXPECT_TRUE(contains(sources, *versions.begin())) << prover.name << " " << *versions.begin();
  }
}

TEST(Manual, TheLibrarysPageNamesEveryFunction) {
  const std::string page = text_of("man/libzkgpu.3.md");
  for (const std::string& name : marked(text_of("engine/api/zkgpu.h"), "zkgpu_", "(; ,)")) {
    if (contains(text_of("engine/api/zkgpu.h"), "zkgpu_" + name + "("))
      EXPECT_TRUE(contains(page, "`zkgpu_" + name + "`")) << name;
  }
}

TEST(Manual, ItsLimitsAreThoseOfTheCode) {
  const auto expect_limit = [](std::string_view what, const auto& limit) {
    expect_row("man/zkgpu-limits.7.md", fmt::format("| {} | {} |", what, limit), "|");
  };
  const auto as_power = [](uint64_t count) { return fmt::format("2^{}", floor_log2(count)); };
  const auto as_size = [](uint64_t bytes) { return fmt::format("{} MiB", bytes >> 20); };
  expect_limit("elements in an operand or a result", as_power(element_limit) + " - 1");
  expect_limit("characters in a number", io::limits::number_length);
  expect_limit("nesting of a list", io::limits::list_depth);
  const auto as_both = [&](const io::limits::Document& limit) {
    return fmt::format("{} and {} values", as_size(limit.bytes), as_power(limit.values));
  };
  expect_limit("a document: a tree, a sponge, a program or a FRI proof", as_both(io::limits::document));
  expect_limit("a circuit as JSON", as_both(io::limits::circuit));
  expect_limit("a verification key as JSON", as_both(io::limits::verification_key));
  expect_limit("a Groth16 proof", as_both(io::limits::proof));
  expect_limit("a path in `--batch`", fmt::format("{} bytes", io::limits::path_bytes));
  expect_limit("a request in `--batch`", as_size(io::limits::request_bytes));
  expect_limit("the same apart from its `wtns`", as_both(io::limits::request));
  expect_limit("nesting of a document", io::limits::document_depth);
  expect_limit("samples in a transcript", as_power(io::limits::transcript_samples));
  expect_limit("the header of an `npy` file", fmt::format("{} KiB", io::limits::npy_header_bytes >> 10));
  expect_limit("sections in a circom file", io::limits::circom_sections);
  expect_limit("rows of a key, or of a `.ptau` that is prepared or generated",
               as_power(pow2(most_domain_bits)));
  expect_limit("iterations of all a key's beacons", as_power(pow2(Beacon::most_log_iterations)));
  expect_limit("bytes of a beacon", Beacon::most_bytes);
  expect_limit("points in a transform", as_power(most_points));
  expect_limit("matrices in a tree, a FRI proof, a quotient or one download", most_matrices);
  expect_limit("queries in a FRI proof", FriParameters::most_queries);
  expect_limit("arity of a FRI proof", Plonky3Statement::most_arity);
  expect_limit("width of an instance of Poseidon2", widest_state);
  expect_limit("rounds in an instance", Poseidon2::most_rounds);
  expect_limit("degree of an instance's S-box", Poseidon2::most_sbox_degree);
  expect_limit("degree of `--ext-poly`", Extension::most_degree);
  expect_limit("points in one reduction of openings", ReduceSpec::most_claims);
  expect_limit("nodes of a constraint program", as_power(ConstraintProgram::most_nodes));
  expect_limit("its columns, public values or constraints", as_power(ConstraintProgram::most_entries));
  expect_limit("its periodic columns times the longest period",
               as_power(ConstraintProgram::most_periodic_values));
  expect_limit("a job file", as_size(io::limits::job_bytes));
  expect_limit("a job with its aliases written out", as_size(io::limits::job_expanded_bytes));
  expect_limit("all its steps' options, with the defaults", as_size(io::limits::job_expanded_bytes));
  expect_limit("steps in a job", io::limits::job_steps);
  expect_limit("aliases in a job", io::limits::job_aliases);
  expect_limit("nesting of a job", io::limits::job_depth);
}

}  // namespace
}  // namespace zkgpu::test
