#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/steps/commitment_step.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/steps/session.hpp"
#include "engine/protocols/commitment.hpp"

namespace zkgpu::cli {
namespace {

const auto leaves =
    choice<Leaves>({"leaves", "KIND", "Whether rows are hashed, or are the leaves (default rows)"},
                   {{"rows", Leaves::rows}, {"digests", Leaves::digests}});
const auto log_rows_per_query =
    count({"log-rows-per-query", "K", "Group 2^K strided rows into a leaf, as OpenVM does"},
          {.parameter = parameter::log_rows_per_leaf});
const auto cap_height =
    count({"cap-height", "C", "Stop C levels under the root"}, {.parameter = parameter::cap_height});
const auto open = counts({"open", "I,J,...", "Open these leaves"}, {.parameter = parameter::indices});
const auto tree_file = word({"tree", "FILE", "Also write every digest, layer by layer from the leaves"},
                            Syntax::output_file, {.excludes = {&option::bench}});
const auto check =
    word({"check", "FILE", "Verify a document's openings, without the matrix"}, Syntax::input_file,
         {.excludes = {&open, &tree_file, &option::output, &option::to, &option::random, &option::layout,
                       &option::bench},
          .replaces_operands = true,
          .stays_on_host = true});

class Commit final : public CommitmentStep {
 public:
  Commit(const Options& options, const TreeParameters& tree, const Work& work)
      : CommitmentStep(options, tree, options.has(open)), work_(work) {}

  void run(Session& session) override {
    const Data matrix = session.operands_of(*std::exchange(work_, std::nullopt)).front();
    const MerkleTree made(session.runner(), tree(), matrix);
    set_commitment(made.cap(), made.open(options().joined(open)));
    if (options().has(tree_file)) digests_ = made.digests();
  }

  [[nodiscard]] std::optional<Work> timed(Session& /*session*/) const override { return work_; }

  [[nodiscard]] std::vector<SideFile> side_files() const override {
    const std::optional<std::string> path = options()[tree_file];
    if (!path) return {};
    return {
        {*path, [this, path](io::Output& output) { write_rows(digests_.value(), form(), *path, output); }}};
  }

  void check_stored(const io::StoredDocument& stored) const override {
    for (const Opening& opening : stored.openings) check_opening(tree(), stored.values, opening);
  }

 private:
  std::optional<Work> work_;
  std::optional<Data> digests_;
};

Error contradiction(const Options& options, const Option& option) {
  return bad_input("contradicts the document, which is of another tree")
      .about(option.parameter(), options.text(option));
}

// The document may come from a forger, so whatever the options say of the tree, it must say too.
void check_agreement(const Options& options, const TreeParameters& tree) {
  check_hash(options, tree.hash, tree.matrix().field);
  const auto check_is = [&](const auto& option, const auto& value) {
    if (options[option].value_or(value) != value) throw contradiction(options, option);
  };
  const uint64_t degree = options[option::ext].value_or(1);
  if (tree.row_length % degree != 0) throw contradiction(options, option::ext);
  check_is(leaves, tree.leaves);
  check_is(log_rows_per_query, tree.log_rows_per_leaf);
  check_is(cap_height, tree.cap_height);
  check_is(option::rows, tree.rows);
  check_is(option::width, tree.row_length / degree);
}

// Checks the openings of a document, or of an earlier step.
class CheckOpenings final : public CommitmentStep {
 public:
  CheckOpenings(const Options& options, io::MerkleDocument document,
                std::shared_ptr<const CommitmentStep> earlier)
      : CommitmentStep(options, document.tree, true),
        document_(std::move(document)),
        earlier_(std::move(earlier)) {}

  [[nodiscard]] bool writes() const override { return false; }

  void run(Session& /*session*/) override {
    if (const auto earlier = std::exchange(earlier_, nullptr))
      document_ = {tree(), form(), earlier->cap(), earlier->openings()};
    const Matrix cap = cap_matrix(tree(), document_.cap);
    for (const Opening& opening : document_.openings) check_opening(tree(), cap, opening);
    set_commitment(cap, std::move(document_.openings));
  }

  // A parameter is pinned by its option or by an expected document. A caller who pins a root and a size means
  // the defaults for the rest, and a document that departs from them is refused.
  [[nodiscard]] std::optional<std::string> caveat(const std::optional<Expectation>& expected) const override {
    if (earlier_) return std::nullopt;
    const auto is_pinned = [&](const Option& option) {
      return options().has(option) ||
             (expected && std::ranges::count(expected->stated, option.parameter(), &Setting::parameter) > 0);
    };
    const bool takes_defaults = expected && (is_pinned(option::rows) || is_pinned(option::width));
    const std::optional<HashId> hash = implied_hash(options(), std::nullopt);
    const std::vector<Setting> defaults = settings_of({.hash = hash.value_or(tree().hash)});
    const std::vector<Setting> stated = settings();

    std::vector<std::string> trusted;
    const auto weigh = [&](const Option& option, bool has_default) {
      if (is_pinned(option)) return;
      const Setting& own = *std::ranges::find(stated, option.parameter(), &Setting::parameter);
      if (!has_default || !takes_defaults)
        return trusted.push_back(fmt::format("--{} {}", option.name, own.value));
      if (std::ranges::count(defaults, own) > 0) return;
      throw bad_input("is what the document says, and not the default")
          .about(own.parameter, own.value)
          .remedy("give that option only if your tree has it");
    };
    weigh(option::hash, hash.has_value());
    weigh(option::rows, false);
    weigh(option::width, false);
    weigh(leaves, true);
    weigh(log_rows_per_query, true);
    // Someone who takes Montgomery rows for canonical ones reads other values under the same root.
    const bool expects_montgomery =
        options()[option::in_montgomery] || form() == Form::montgomery ||
        (expected && expected->document && expected->document->form == Form::montgomery);
    if (document_.form == Form::montgomery && !expects_montgomery) trusted.emplace_back("--in-montgomery");
    // The number of expected digests pins the cap's height.
    if (!expected) weigh(cap_height, false);
    if (!expected) trusted.emplace_back(tree().cap_height == 0 ? "the root" : "the cap");
    if (trusted.empty()) return std::nullopt;
    return fmt::format("taken from the document on trust: {}; give your own as options{}",
                       fmt::join(trusted, ", "), expected ? "" : " and with --expect");
  }

 private:
  io::MerkleDocument document_;
  std::shared_ptr<const CommitmentStep> earlier_;
};

std::shared_ptr<Step> make_check(const Options& options, Inputs& inputs, const Prover* prover) {
  if (!options.operands().empty()) options.forbid(check, "needs no matrix; drop " + quote(inputs.name(0)));
  const std::string& name = options.text(check);
  const auto earlier = CommitmentStep::named(name, inputs.scope());
  io::MerkleDocument document = earlier ? io::MerkleDocument{earlier->tree()}
                                        : io::read_merkle_document(inputs.document(name), inputs.excess());
  if (earlier ? !earlier->has_openings() : document.openings.empty()) {
    throw bad_input("{} has no openings to check", quote(name)).remedy("make it with", parameter::indices);
  }
  check_agreement(options, document.tree);
  check_prover_height(document.tree, prover);
  merkle_spec(document.tree);
  return std::make_shared<CheckOpenings>(options, std::move(document), earlier);
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options, [](const Prover& other) { return other.tree.has_value(); });
  if (options.has(check)) return make_check(options, inputs, prover);
  TreeParameters tree{.hash = chosen_hash(options, inputs.earlier_field()),
                      .leaves = options[leaves].value_or(Leaves::rows),
                      .log_rows_per_leaf = options[log_rows_per_query].value_or(0),
                      .cap_height = options[cap_height].value_or(0)};
  check_hash(options, tree.hash, tree.matrix().field);
  const Operand input = inputs.matrix(0, inputs.reading(tree.matrix().field));
  tree.rows = input.shape().rows;
  tree.row_length = input.shape().row_length();
  check_prover_height(tree, prover);
  const MerkleSpec spec = merkle_spec(tree);
  check_leaf_indices(tree, options.joined(open));
  return std::make_shared<Commit>(options, tree, Work{spec, {input}});
}

void complete_bench(Options& options) {
  if (!options.has(option::width) && !options.has(option::ext) && options[leaves] != Leaves::digests)
    options.add(option::width, "16");
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const Hash& hash : hashes) {
    const bool is_fast = field_of(hash.state_field()).arithmetic == Arithmetic::prime31;
    rows.push_back({std::string(hash.name),
                    fmt::format("--hash {} --width {}", hash.name, hash.packing > 1 ? 16 : 64),
                    is_fast ? 20U : 19U, is_fast ? 13U : 12U});
  }
  return rows;
}

}  // namespace

Command merkle_command() {
  using namespace option;
  return {{.name = "merkle",
           .summary = "Commit to a matrix with a Merkle tree; open leaves, or check openings",
           .synopses = {"[OPTIONS] [FILE]", "[OPTIONS] --check FILE"},
           .max_operands = 1,
           .groups = {mathematics({&leaves, &log_rows_per_query, &cap_height, &open, &tree_file, &check}),
                      matrix_input({&width, &ext, &layout}), result_output, running},
           .examples = {{"Commit as OpenVM's root proofs do, and open two leaves",
                         "zkgpu merkle --hash poseidon2-bn254 --log-rows-per-query 4 --width 18 --open 3,9 "
                         "m.bin -o proof.json"},
                        {"Check the openings against a commitment that you trust",
                         "zkgpu merkle --check proof.json --expect commitment.json"},
                        {"Commit to a codeword as Triton VM does",
                         "zkgpu merkle --like triton --leaves digests c2.json"}}},
          make_step,
          {"rows", Counted::rows, {12, 15, 18}, complete_bench},
          survey_rows(),
          {{"-poseidon2-bn254",
            "--hash poseidon2-bn254 --width 18 --log-rows-per-query 1 --open 0",
            1,
            {15, 1},
            {11, 2}},
           {"-poseidon2-babybear", "--hash poseidon2-babybear --width 33 --open 0", 0, {18, 1}, {14, 1}},
           {"-poseidon2-koalabear",
            "--hash poseidon2-koalabear --width 9 --layout columns --open 0",
            1,
            {18, 1},
            {13, 1},
            1},
           {"-tip5", "--hash tip5 --width 21 --open 0", 0, {17, 1}, {12, 1}}}};
}

}  // namespace zkgpu::cli
