#include "cli/commands/commands.hpp"
#include "cli/steps/commitment_step.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/steps/session.hpp"
#include "cli/steps/verifier_options.hpp"
#include "engine/protocols/merkle/prover.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu::cli::merkle_command {
namespace {

const auto leaves =
    choice<Leaves>({"leaves", "KIND", "Whether rows are hashed, or are the leaves (default rows)"},
                   {{"rows", Leaves::rows}, {"digests", Leaves::digests}});
const auto log_rows_per_query =
    count({"log-rows-per-query", "K", "Group 2^K strided rows into a leaf, as OpenVM does"},
          {.parameter = parameter::log_rows_per_leaf});
const auto open = counts({"open", "I,J,...", "Open these leaves"}, {.parameter = parameter::indices});
const auto tree_file = word({"tree", "FILE", "Also write every digest, layer by layer from the leaves"},
                            Syntax::output_file, {.excludes = {&option::bench}});
const auto check =
    word({"check", "FILE", "Verify a document's openings, without the matrix"}, Syntax::input_file,
         {.excludes = {&open, &tree_file, &option::output, &option::to, &option::random, &option::layout,
                       &option::bench},
          .replaces_operands = true,
          .only_checks = true,
          .stays_on_host = true});

const auto insecure_leaves =
    flag("insecure-leaves", "Let --check take Poseidon2 leaves as digests, where you hash each leaf again");

class Commit final : public CommitmentStep {
 public:
  Commit(const Options& options, const TreeParameters& tree, const Work& work)
      : CommitmentStep(options, tree, options.has(open)), work_(work) {}

  void run(Session& session) override {
    const std::vector<Data> matrices = session.operands_of(*std::exchange(work_, std::nullopt));
    const MerkleTree made(session.runner(), tree(), matrices);
    set_commitment(made.cap(), made.open(options().joined(open)));
    if (options().has(tree_file) || options().has(option::expect)) digests_ = made.digests();
    if (options().has(option::expect)) made_ = made;
  }

  [[nodiscard]] std::optional<Work> timed(Session& /*session*/) const override { return work_; }

  [[nodiscard]] std::optional<Data> digests() const override { return digests_; }

  [[nodiscard]] std::vector<SideFile> side_files() const override {
    const std::optional<std::string> path = options()[tree_file];
    if (!path) return {};
    return {
        {*path, [this, path](io::Output& output) { write_rows(digests_.value(), *this, *path, output); }}};
  }

  void check_stored(const io::StoredDocument& stored) const override {
    for (const Opening& opening : std::any_cast<const std::vector<Opening>&>(stored.contents)) {
      check_opening(tree(), cap(), opening);
      // Where leaves are digests, a forged one can lead to the root too.
      if (tree().leaves == Leaves::digests && made_->open({&opening.index, 1}).front() != opening)
        throw failed_check("the opening of leaf {} is not this tree's", opening.index);
    }
  }

 private:
  std::optional<Work> work_;
  std::optional<Data> digests_;
  std::optional<MerkleTree> made_;
};

Error contradiction(const Options& options, const Option& option) {
  return bad_input("contradicts the document, which is of another tree")
      .about(option.parameter(), options.text(option));
}

// The document may come from a forger, so whatever the options say of the tree, it must say too.
void check_agreement(const Options& options, const TreeParameters& tree) {
  check_hash(options, tree.hash, tree.field());
  const auto check_is = [&](const auto& option, const auto& value) {
    if (options[option].value_or(value) != value) throw contradiction(options, option);
  };
  check_is(leaves, tree.leaves);
  check_is(log_rows_per_query, tree.log_rows_per_leaf);
  check_is(option::cap_height, tree.cap_height);
  check_sizes(options, tree.matrices);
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
    check_cap(tree(), document_.cap);
    for (const Opening& opening : document_.openings) check_opening(tree(), document_.cap, opening);
    set_commitment(matrix_of_rows(tree().cap(), document_.cap), std::move(document_.openings));
  }

  // Each parameter is pinned by its option or by the trusted result, or else has to be the default.
  void check_suits(const std::optional<Expectation>& expected) const override {
    if (earlier_) return;
    require_trusted_result(options());
    const auto is_stated = [&](Parameter parameter) {
      return std::ranges::count(expected->stated, parameter, &Setting::parameter) > 0;
    };
    if (!is_stated(parameter::rows) || !is_stated(parameter::columns))
      require_sizes(options(), tree().matrices);
    if (!is_stated(parameter::hash)) require_field(options(), tree().hash);
    const std::vector<Setting> stated = settings(), defaults = settings_of({tree().hash, tree().matrices});
    for (size_t i = 0; i < stated.size(); ++i) {
      if (stated[i] != defaults[i] && !is_stated(stated[i].parameter) &&
          !options().has(options().usage().option_for(stated[i].parameter)))
        throw not_the_default(stated[i]);
    }
    check_form(expected->document && expected->document->form == Form::montgomery);
    if (tree().leaves == Leaves::digests && !tree().hash.binds_digests && !options()[insecure_leaves]) {
      throw bad_input(
          "Poseidon2's compression can be run backwards, so anyone can forge a leaf that is given as a "
          "digest")
          .remedy("if you hash each leaf again from its data, give", insecure_leaves.parameter());
    }
  }

 private:
  // Someone who takes rows for the other form reads other values under the same root.
  void check_form(bool trusts_montgomery) const {
    const bool wants_montgomery =
        trusts_montgomery || options()[option::in_montgomery] || form() == Form::montgomery;
    if (wants_montgomery == (document_.form == Form::montgomery)) return;
    if (!wants_montgomery) throw not_the_default({option::in_montgomery.parameter()});
    throw bad_input(
        "the document is in canonical form, where the options or the trusted document say Montgomery form");
  }

  io::MerkleDocument document_;
  std::shared_ptr<const CommitmentStep> earlier_;
};

std::shared_ptr<Step> make_check(const Options& options, Inputs& inputs, const Prover* prover) {
  if (!options.operands().empty()) options.forbid(check, "needs no matrix; drop " + quote(inputs.name(0)));
  const std::string& name = options.text(check);
  const auto earlier = CommitmentStep::named(name, inputs.scope());
  io::MerkleDocument document =
      earlier ? io::MerkleDocument{.tree = earlier->tree(), .labels = io::labels_of(earlier->tree().hash)}
              : io::read_merkle_document(inputs.document(name), inputs.excess());
  if (earlier ? !earlier->has_openings() : document.openings.empty()) {
    throw bad_input("{} has no openings to check", quote(name)).remedy("make it with", parameter::indices);
  }
  check_agreement(options, document.tree);
  document.tree.hash =
      with_named_instances(document.tree.hash.id, document.labels, quote(name), options, inputs);
  check_prover_height(document.tree, prover);
  merkle_spec(document.tree);
  return std::make_shared<CheckOpenings>(options, std::move(document), earlier);
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options);
  if (options.has(check)) return make_check(options, inputs, prover);
  TreeParameters tree{.hash = with_instances(chosen_hash(options, inputs.earlier_field()), options, inputs),
                      .leaves = options[leaves].value_or(Leaves::rows),
                      .log_rows_per_leaf = options[log_rows_per_query].value_or(0),
                      .cap_height = options[option::cap_height].value_or(0)};
  check_hash(options, tree.hash, tree.field());
  Work work{{}, inputs.matrices(tree.field())};
  tree.matrices = sizes_of(work.shapes());
  check_prover_height(tree, prover);
  work.spec = merkle_spec(tree);
  check_leaf_indices(tree, options.joined(open));
  return std::make_shared<Commit>(options, tree, work);
}

void complete_bench(Options& options) {
  if (!options.has(option::widths) && !options.has(option::exts) && options[leaves] != Leaves::digests)
    options.add(option::widths, "16");
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const std::string_view name : names_in(hashes)) {
    const HashKind& hash = *find_named(hashes, name);
    const bool is_fast = field_of(hash.state_field()).arithmetic == Arithmetic::prime31;
    rows.push_back(
        {std::string(hash.name),
         fmt::format("{} --width {}", hash_options(hash), hash.state_field() != hash.data_field ? 16 : 64),
         is_fast ? 20U : 19U, is_fast ? 13U : 12U});
  }
  return rows;
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "merkle",
       .summary = "Commit to matrices with a Merkle tree; open leaves, or check openings",
       .synopses = {"[OPTIONS] [FILE...]", "[OPTIONS] --check FILE --expect FILE"},
       .max_operands = most_matrices,
       .needed_operands = 1,
       .groups = {mathematics({&leaves, &log_rows_per_query, &cap_height, &open, &tree_file, &check,
                               &insecure_leaves, &constants, &row_constants}),
                  matrix_input({&widths, &exts, &layout}, &heights), result_output, running},
       .narrowings = {provers_with(&Prover::tree), fields_with(is_of_a_state)},
       .examples =
           {{"Commit as OpenVM's root proofs do, open two leaves, and check the openings",
             "zkgpu gen -f babybear --random 2^8 --width 18 -o m.npy\n"
             "zkgpu merkle --hash poseidon2-bn254 --log-rows-per-query 4 m.npy -o commitment.json\n"
             "zkgpu merkle --hash poseidon2-bn254 --log-rows-per-query 4 m.npy --open 3,9 -o proof.json\n"
             "zkgpu merkle --check proof.json --expect commitment.json"},
            {"Commit to two matrices in one tree, as Plonky3 does",
             "zkgpu merkle --like plonky3 -f babybear --random 2^8 --width 64,4"},
            {"Commit to a codeword as Triton VM does",
             "zkgpu merkle --like triton --leaves digests --random 2^8 --ext 3"}}},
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
       {"-tip5", "--hash tip5 --width 21 --open 0", 0, {17, 1}, {12, 1}},
       {"-poseidon2-goldilocks", "--hash poseidon2-goldilocks --width 9 --open 0", 1, {17, 1}, {12, 2}, 1},
       {"-keccak", "--hash keccak -f babybear --width 35 --open 0", 0, {17, 1}, {12, 2}},
       {"-several", "--hash keccak -f koalabear --width 3,34,6 --open 0", 1, {17, 2}, {11, 2}, 1}}};
}

}  // namespace zkgpu::cli::merkle_command
