#include "cli/advice/merkle_advice.hpp"

#include "cli/advice/advice.hpp"
#include "cli/advice/differences.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/documents/array_printer.hpp"

namespace zkgpu::cli {
namespace {

// Keccak has no command for its bare permutation.
std::string and_trace(const TreeParameters& tree, std::string_view words) {
  return tree.hash.has_lanes()
             ? ""
             : fmt::format("{} zkgpu permute --trace shows the state after each round", words);
}

std::string likely_cause(const CommitmentStep& step, size_t layer, const Matrix& ours, const Matrix& theirs) {
  if (const std::optional<Diagnosis> diagnosis = diagnose(ours, theirs);
      diagnosis && !diagnosis->is_transposed) {
    const Field& field = field_of(ours.shape().field);
    const Element undone =
        step.form() == Form::montgomery ? field.inverse(diagnosis->factor) : diagnosis->factor;
    if (diagnosis->factor == 1) return "The expected layer is this one in bit-reversed order";
    if (undone == field.montgomery_factor() && !diagnosis->is_bit_reversed)
      return "The expected layer is in the other form: " + toggle(step.options(), option::out_montgomery);
  }
  const std::string places = locate_differences(ours, theirs);
  const bool takes_rows = !merkle_spec(step.tree()).operands_at(static_cast<unsigned>(layer)).empty();
  const std::string_view suspects =
      layer == 0   ? "Check the rows, their form, and how a row is absorbed and padded"
      : takes_rows ? "The layers below agree, so check the compression and the rows that join this layer"
                   : "The layers below agree, so check how two digests are compressed";
  return fmt::format("{}{}{}{}", places, places.empty() ? "" : ". ", suspects, and_trace(step.tree(), ";"));
}

}  // namespace

std::optional<std::string> first_difference_in_tree(const CommitmentStep& step, const Matrix& expected) {
  const Matrix digests = step.digests().value().matrix();
  const Matrix stored = expected.reshaped(digests.shape());
  const std::vector<TreeLayer> layers = tree_layers(step.tree().leaf_count(), merkle_spec(step.tree()).depth);
  const Matrix root = digests.row_range(layers.back().first, 1);
  if (stored.row_range(0, 1) == root && digests.row_range(0, 1) != root)
    return "the expected tree opens with the right root, where the leaves should be; store it from the "
           "leaves up";
  for (size_t layer = 0; layer < layers.size(); ++layer) {
    const auto [first, nodes] = layers[layer];
    const Matrix ours = digests.row_range(first, nodes), theirs = stored.row_range(first, nodes);
    if (ours == theirs) continue;
    uint64_t node = 0;
    while (ours.row_range(node, 1) == theirs.row_range(node, 1)) ++node;
    const auto print = io::ArrayPrinter::of_digests(step.tree().hash, step.form());
    return fmt::format("the trees first differ at layer {}{}, node {}, which is {}, expected {}. {}", layer,
                       layer == 0 ? " (the leaves)" : "", node, print(row_of(ours, node)),
                       print(row_of(theirs, node)), likely_cause(step, layer, ours, theirs));
  }
  return std::nullopt;
}

std::string wrong_root_advice(const CommitmentStep& step) {
  const Options& options = step.options();
  return fmt::format(
      "To find the lowest node that differs, give {} your whole tree, in the order in which {} "
      "writes this one{}",
      options.name_of(option::expect), options.spelt(options.usage().named("tree"), "FILE"),
      and_trace(step.tree(), "; then"));
}

}  // namespace zkgpu::cli
