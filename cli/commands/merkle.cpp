#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/task/session.hpp"
#include "cli/task/step.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/opening.hpp"
#include "engine/ops/requests.hpp"

namespace zkgpu::cli {
namespace {

const Prover* committing_prover(const Options& options) {
  return chosen_prover(options, [](const Prover& prover) { return prover.tree.has_value(); });
}

Task commitment_task(const io::MerkleDocument& heading, ResultKind kind) {
  const Hash& hash = hash_of(heading.hash);
  return {.result = {{hash.state_field, pow2(heading.cap_height), hash.digest_length}, io::Format::json},
          .kind = kind,
          .heading = heading};
}

Product commit(Session& session, const Work& work, const std::vector<uint64_t>& indices) {
  const auto& spec = std::get<MerkleSpec>(work.spec);
  const Data tree = session.compute(work).data.value();
  const Data matrix = work.operands.front().data(session);
  const uint64_t height = matrix.shape().rows;
  const Matrix cap = tree.rows(cap_rows(spec, height));
  Product product{.values = cap, .tree = tree};
  for (Opening& opening : open_leaves(spec, height, indices, std::bind_front(&Data::rows, matrix),
                                      std::bind_front(&Data::rows, tree))) {
    // This tests the rows that were fetched, which no comparison of whole trees does.
    if (session.verifies()) check_opening(spec, matrix.shape(), cap, opening);
    product.openings.push_back(std::move(opening));
  }
  return product;
}

Task plan_commitment(const Options& options, Inputs& inputs) {
  const MerkleRequest request{.prover = committing_prover(options),
                              .hash = chosen_hash(options, inputs.earlier_field()),
                              .leaves = options.choice<Leaves>("leaves").value_or(Leaves::rows),
                              .log_rows_per_leaf = options.count("log-rows-per-query").value_or(0),
                              .cap_height = options.count("cap-height").value_or(0)};
  const FieldId field = leaf_field(request.hash, request.leaves);
  check_hash(options, request.hash, field);

  const Operand input = inputs.matrix(0, inputs.reading(field));
  const MerkleSpec spec = merkle_spec(request, input.shape());
  const std::vector<uint64_t> indices = options.counts("open");
  check_leaf_indices(spec, input.shape().rows, indices);

  const io::MerkleDocument heading{request.hash,
                                   input.shape().rows,
                                   input.shape().width(),
                                   request.leaves,
                                   spec.log_rows_per_leaf,
                                   static_cast<unsigned>(request.cap_height),
                                   form_of(options, "out-montgomery"),
                                   {},
                                   {}};
  Work work{spec, {input}};
  Task task = commitment_task(heading, ResultKind::commitment);
  task.run = [=](Session& session) { return commit(session, work, indices); };
  task.timed = [work](Session&) { return work; };
  return task;
}

void check_agreement(const Options& options, const io::MerkleDocument& document) {
  check_hash(options, document.hash, leaf_field(document.hash, document.leaves));
  const uint64_t degree = options.count("ext", {1, element_limit - 1}).value_or(1);
  const auto agrees = [&](std::string_view name, uint64_t value) {
    return options.count(name).value_or(value) == value;
  };
  const std::initializer_list<std::pair<std::string_view, bool>> claims{
      {"leaves", options.choice<Leaves>("leaves").value_or(document.leaves) == document.leaves},
      {"log-rows-per-query", agrees("log-rows-per-query", document.log_rows_per_query)},
      {"cap-height", agrees("cap-height", document.cap_height)},
      {"rows", agrees("rows", document.rows)},
      {"ext", document.width % degree == 0},
      {"width", agrees("width", document.width / degree)}};
  for (const auto& [name, holds] : claims) {
    if (!holds)
      throw bad_input("--{} {} contradicts the document; drop the option", name, *options.text(name));
  }
}

Matrix cap_matrix(const io::MerkleDocument& document, const Shape& shape) {
  if (document.cap.size() != shape.rows) {
    throw failed_check("the cap has {} digests, where its height needs {}", document.cap.size(), shape.rows);
  }
  Matrix cap(shape);
  uint64_t index = 0;
  for (const Digest& digest : document.cap) {
    if (digest.size() != shape.columns) {
      throw failed_check("a digest of the root or cap has {} elements, not {}", digest.size(), shape.columns);
    }
    for (const Element& element : digest) cap.set(index++, element);
  }
  return cap;
}

Task plan_check(const Options& options, Inputs& inputs) {
  options.forbid_with("check", {"open", "tree", "output", "to", "random", "layout", "bench"});
  if (!options.operands().empty())
    throw bad_input("--check needs no matrix; drop {}", io::quote(inputs.name(0)));
  const Prover* prover = committing_prover(options);

  const std::string name = options.text("check").value();
  const auto step = inputs.scope().step(name);
  const io::MerkleDocument read = step ? step->commitment_heading(name)
                                       : io::read_merkle_document(inputs.document(name), inputs.excess());
  if (step ? !step->options().has("open") : read.openings.empty()) {
    throw bad_input("{} has no openings to check; make it with --open", io::quote(name));
  }
  check_agreement(options, read);
  const Shape matrix{leaf_field(read.hash, read.leaves), read.rows, read.width};
  check_size(matrix);
  const MerkleSpec spec =
      merkle_spec({prover, read.hash, read.leaves, read.log_rows_per_query, read.cap_height}, matrix);

  Task task = commitment_task(read, ResultKind::checked_commitment);
  task.run = [=, cap_shape = task.result.shape](Session&) {
    const io::MerkleDocument document = step ? step->commitment() : read;
    const Matrix cap = cap_matrix(document, cap_shape);
    for (const Opening& opening : document.openings) {
      check_opening(spec, matrix, cap, opening);
    }
    return Product{.values = cap, .openings = document.openings};
  };
  return task;
}

Task plan(const Options& options, Inputs& inputs) {
  return options.has("check") ? plan_check(options, inputs) : plan_commitment(options, inputs);
}

void complete_bench(Options& options) {
  if (!options.has("width") && !options.has("ext") && options.text("leaves") != "digests")
    options.add("width", "16");
}

}  // namespace

Command merkle_command() {
  using enum ValueKind;
  return {{.name = "merkle",
           .summary = "Commit to a matrix with a Merkle tree; open leaves, or check openings",
           .synopses = {"[OPTIONS] [FILE]", "[OPTIONS] --check FILE"},
           .max_operands = 1,
           .groups = {mathematics_group({
                          {"leaves",
                           choice,
                           "KIND",
                           "Whether rows are hashed, or are the leaves (default rows)",
                           {"rows", "digests"}},
                          {"log-rows-per-query", count, "K",
                           "Group 2^K strided rows into a leaf, as OpenVM does"},
                          {"cap-height", count, "C", "Stop C levels under the root"},
                          {"open", counts, "I,J,...", "Open these leaves"},
                          {"tree", file, "FILE", "Also write every digest, layer by layer from the leaves"},
                          {"check", file, "FILE", "Verify a document's openings, without the matrix"},
                      }),
                      input_group({"width", "ext", "layout"}), output_group(), running_group()},
           .examples = {{"Commit as OpenVM's root proofs do, and open two leaves",
                         "zkgpu merkle --hash poseidon2-bn254 --log-rows-per-query 4 --width 18 --open 3,9 "
                         "m.bin -o proof.json"},
                        {"Check the openings against a trusted root",
                         "zkgpu merkle --check proof.json --expect root.txt"},
                        {"Commit to a codeword as Triton VM does",
                         "zkgpu merkle --like triton --leaves digests c2.json"}}},
          plan,
          {"rows", Counted::rows, {pow2(12), pow2(15), pow2(18)}, complete_bench}};
}

}  // namespace zkgpu::cli
