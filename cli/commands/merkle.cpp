#include "cli/commands/commands.hpp"
#include "cli/results/commitment.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/verifier_options.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu::cli::merkle_command {
namespace {

const auto leaves =
    choice<Leaves>({"leaves", "KIND", "Whether rows are hashed, or are the leaves (default rows)"},
                   {{"rows", Leaves::rows}, {"digests", Leaves::digests}});
const auto log_rows_per_query =
    count({"log-rows-per-query", "K", "Group 2^K strided rows into a leaf, as OpenVM does"},
          {.parameter = parameter::log_rows_per_leaf});
const auto open =
    count_list({"open", "I,J,...", "Open these leaves"}, {.parameter = parameter::indices, .repeats = true});
const auto tree_file = word({"tree", "FILE", "Also write every digest, layer by layer from the leaves"},
                            Syntax::output_file, {.excludes = {&option::bench}});
const auto check =
    word({"check", "FILE", "Verify a document's openings, without the matrix"}, Syntax::input_file,
         {.excludes = {&open, &tree_file, &option::output, &option::to, &option::random, &option::layout,
                       &option::from, &option::bench},
          .replaces_operands = true,
          .only_checks = true,
          .stays_on_host = true});

const auto insecure_leaves =
    flag("insecure-leaves", "Let --check take Poseidon2 leaves as digests, where you hash each leaf again");

TreeParameters with_options(TreeParameters tree, const Options& options) {
  tree.leaves = options[leaves].value_or(tree.leaves);
  tree.log_rows_per_leaf = options[log_rows_per_query].value_or(tree.log_rows_per_leaf);
  tree.cap_height = options[option::cap_height].value_or(tree.cap_height);
  return tree;
}

// A trusted document pins the tree's parameters. With a bare root, the options and their defaults do.
void check_pinned(const Commitment& claimed, const std::optional<Expectation>& expected) {
  const Options& options = claimed.options;
  const TreeParameters& tree = claimed.document.tree;
  require_trusted_result(options);
  const Commitment* trusted = expected->whole ? expected->whole->commitment() : nullptr;
  if (trusted == nullptr) {
    require_sizes(options, tree.matrices);
    require_field(options, tree.hash);
    check_settings(options, settings_of(with_options({tree.hash, tree.matrices}, options)), claimed.settings);
  }
  // Someone who takes rows for the other form reads other values under the same root.
  const bool wants_montgomery = (trusted != nullptr && trusted->form == Form::montgomery) ||
                                options[option::in_montgomery] || options[option::out_montgomery];
  if (wants_montgomery && claimed.document.form == Form::canonical)
    throw bad_input(
        "the document is in canonical form, where the options or the trusted document say Montgomery form");
  if (!wants_montgomery && claimed.document.form == Form::montgomery) {
    throw bad_input("the document is in Montgomery form, which is not the default")
        .remedy(fmt::format("if your prover uses it, give {}, or for a root in that form too {}",
                            options.spelt(option::in_montgomery), options.spelt(option::out_montgomery)));
  }
  if (tree.leaves == Leaves::digests && !tree.hash.binds_digests && !options[insecure_leaves]) {
    throw bad_input(
        "Poseidon2's compression can be run backwards, so anyone can forge a leaf that is a digest")
        .remedy("if you hash each leaf again from its data, give", insecure_leaves.parameter());
  }
}

// Checks the openings of a document, or of an earlier step.
Step make_check(const Options& options, Inputs& inputs, const Prover* prover) {
  if (!options.operands().empty()) options.forbid(check, "needs no matrix; drop " + quote(inputs.name(0)));
  const std::string& name = options.text(check);
  const std::shared_ptr<const Result> earlier = inputs.earlier_commitment(name);
  io::MerkleDocument document = earlier ? earlier->commitment()->document
                                        : io::read_merkle_document(inputs.document(name), inputs.excess());
  if (earlier ? earlier->left_out_of_values.empty() : document.openings.empty())
    throw bad_input("{} has no openings to check", quote(name)).remedy("make it with", parameter::indices);
  TreeParameters& tree = document.tree;
  check_hash(options, tree.hash, tree.field());
  check_settings(options, settings_of(with_options(tree, options)), settings_of(tree));
  check_sizes(options, tree.matrices);
  tree.hash = with_instances(tree.hash.id, options, inputs, document.labels, quote(name));
  check_prover_height(tree, prover);
  merkle_spec(tree);

  const auto result = std::make_shared<Commitment>(options, std::move(document), true);
  const auto verify = [=](Session&) {
    const io::MerkleDocument& claimed = earlier ? earlier->commitment()->document : result->document;
    check_cap(claimed.tree, claimed.cap);
    for (const Opening& opening : claimed.openings) check_opening(claimed.tree, claimed.cap, opening);
    result->set(matrix_of_rows(result->shape(), claimed.cap), claimed.openings);
  };
  Step step{.result = result, .compute = verify, .prints = false};
  if (!earlier)
    step.check_suits = [=](const std::optional<Expectation>& expected) { check_pinned(*result, expected); };
  return step;
}

Step make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options);
  if (options.has(check)) return make_check(options, inputs, prover);
  TreeParameters tree =
      with_options({with_instances(chosen_hash(options, inputs.earlier_field()), options, inputs)}, options);
  check_hash(options, tree.hash, tree.field());
  Work work{{}, inputs.matrices(tree.field())};
  tree.matrices = sizes_of(work.shapes());
  check_prover_height(tree, prover);
  work.spec = merkle_spec(tree);
  check_leaf_indices(tree, options.joined(open));

  const auto result = std::make_shared<Commitment>(
      options, io::MerkleDocument{.tree = tree, .labels = io::labels_of(tree.hash)}, options.has(open));
  const auto commit = [=](Session& session) {
    const std::vector<Data> matrices = session.operands_of(work);
    const MerkleTree made(session.runner(), tree, matrices);
    result->set(made.cap(), made.open(options.joined(open)));
    if (options.has(tree_file) || options.has(option::expect)) result->whole_tree = made;
  };
  Step step{result, commit, [=](Session&) { return work; }};
  if (!options.has(tree_file)) return step;
  const auto write_tree = [=](io::Output& output) {
    Result digests(options, {result->whole_tree->digests().shape(), {}, io::Nesting::rows});
    digests.data = result->whole_tree->digests();
    digests.write(io::format_of_extension(options.text(tree_file)).value_or(io::Format::bin), output);
  };
  step.side_files = {{options.text(tree_file), write_tree}};
  return step;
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
