#include "cli/results/commitment.hpp"

#include "cli/usage/shared_options.hpp"
#include "engine/io/documents/array_printer.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu::cli {

Commitment::Commitment(const Options& step_options, io::MerkleDocument contents, bool has_openings)
    : Result(step_options, {contents.tree.cap(), io::Format::json}), document(std::move(contents)) {
  const Hash& hash = document.tree.hash;
  if (!hash.has_lanes()) conventions.emplace();
  settings = settings_of(document.tree);
  kind = fmt::format("commitment {} {}", static_cast<int>(hash.id), io::labels_json(hash));
  if (has_openings) left_out_of_values = "the openings";
}

void Commitment::set(const Matrix& cap, std::vector<Opening> openings) {
  data = cap;
  document.cap = rows_of(cap);
  document.openings = std::move(openings);
}

std::optional<Expectation> Commitment::read_stored(const io::Source& source, io::Excess excess) const {
  const auto stored = std::make_shared<Commitment>(options, io::read_merkle_document(source, excess), true);
  const Hash &ours = document.tree.hash, &theirs = stored->document.tree.hash;
  if (theirs.id != ours.id) {
    throw bad_input("{} is a commitment under {} over {}, not {} over {}", source.name(), theirs.name,
                    field_of(theirs.data_field).name, ours.name, field_of(ours.data_field).name);
  }
  io::check_labels(stored->document.labels, ours, source.name());
  stored->form = stored->document.form;
  return Expectation{digest_list(ours, stored->document.cap), stored->settings, stored};
}

void Commitment::compare_contents(const Expectation& expected, Session& session) const {
  if (!whole_tree) return compare_values(expected, session);
  if (!expected.whole && expected.values.shape().elements() == whole_tree->digests().shape().elements())
    return compare_trees(expected.values.data(session).matrix());
  compare_values(
      expected, session,
      fmt::format("To find the lowest node that differs, give {} your whole tree, in the order in which {} "
                  "writes this one",
                  options.name_of(option::expect), options.spelt(options.usage().named("tree"), "FILE")));
  if (!expected.whole || expected.whole->commitment() == nullptr) return;
  for (const Opening& opening : expected.whole->commitment()->document.openings) {
    check_opening(document.tree, document.cap, opening);
    // Where leaves are digests, a forged one can lead to the root too.
    if (document.tree.leaves == Leaves::digests && whole_tree->open({&opening.index, 1}).front() != opening)
      throw failed_check("the opening of leaf {} is not this tree's", opening.index);
  }
}

void Commitment::compare_trees(const Matrix& expected) const {
  const Matrix ours = whole_tree->digests().matrix(), theirs = expected.reshaped(ours.shape());
  const std::vector<TreeLayer> layers = tree_layers(document.tree.leaf_count(), whole_tree->spec().depth);
  const auto print = io::ArrayPrinter::of_digests(document.tree.hash, form);
  for (size_t layer = 0; layer < layers.size(); ++layer) {
    for (uint64_t row = layers[layer].first; row < layers[layer].end(); ++row) {
      if (ours.row_range(row, 1) == theirs.row_range(row, 1)) continue;
      throw mismatch(fmt::format(
          "the trees first differ at layer {}{}, node {}, which is {}, expected {}. {}", layer,
          layer == 0 ? " (the leaves)" : "", row - layers[layer].first, print(row_of(ours, row)),
          print(row_of(theirs, row)),
          layer == 0
              ? "Check that the tree is stored from the leaves up, its form, and how a row is absorbed and "
                "padded"
              : "The layers below agree, so check the compression, and any rows that join this layer"));
    }
  }
}

}  // namespace zkgpu::cli
