// From a commitment's parameters to the spec of its tree.
#include "engine/base/text.hpp"
#include "engine/ops/checks.hpp"
#include "engine/ops/merkle.hpp"

namespace zkgpu {
namespace {

void check_takes_several(const TreeParameters& tree) {
  const auto takes_several = [](const HashKind& hash) { return hash.heights == Heights::any; };
  const Error takes_one = bad_input("commits to one matrix, and not to {}", tree.matrices.size());
  if (!takes_several(tree.hash)) {
    throw takes_one.about(parameter::hash, tree.hash.name)
        .remedy("use " + alternatives(names_in(hashes, takes_several)));
  }
  if (tree.leaves != Leaves::rows) throw takes_one.about(parameter::leaves, name_of(tree.leaves));
  if (tree.log_rows_per_leaf > 0) throw takes_one.about(parameter::log_rows_per_leaf, tree.log_rows_per_leaf);
}

// Upstream leaves a matrix with fewer rows than the cap out of the commitment, and says nothing.
std::vector<unsigned> levels_of(const TreeParameters& tree) {
  std::vector<uint64_t> heights;
  for (const TreeLayer& layer : tree_layers(tree.rows(), ceil_log2(tree.rows())))
    heights.push_back(layer.nodes);
  std::vector<unsigned> levels;
  for (const MatrixSize& matrix : tree.matrices) {
    const auto height = std::ranges::find(heights, matrix.rows);
    if (height == heights.end()) {
      throw bad_input("matrix {} has {} rows, but beside one of {} the heights are {}", levels.size() + 1,
                      matrix.rows, heights.front(), fmt::join(heights, ", "));
    }
    if (matrix.rows < tree.cap().rows) {
      throw bad_input("would leave out matrix {}, which has only {} rows", levels.size() + 1, matrix.rows)
          .about(parameter::cap_height, tree.cap_height);
    }
    levels.push_back(static_cast<unsigned>(height - heights.begin()));
  }
  return levels;
}

}  // namespace

void check_prover_height(const TreeParameters& tree, const Prover* prover) {
  if (prover == nullptr || !prover->tree || prover->tree->heights == Heights::any) return;
  if (tree.matrices.size() > 1) {
    throw bad_input("commits to one matrix, and not to {}", tree.matrices.size())
        .about(parameter::prover, prover->name);
  }
  check_height(tree.rows(), {parameter::prover, std::string(prover->name)});
}

MerkleSpec merkle_spec(const TreeParameters& tree) {
  if (tree.matrices.empty() || tree.matrices.size() > most_matrices)
    throw bad_input("a tree takes from 1 to {} matrices, and not {}", most_matrices, tree.matrices.size());
  std::vector<Shape> shapes;
  for (const MatrixSize& size : tree.matrices)
    check_size(shapes.emplace_back(Shape{tree.field(), size.rows, size.row_length}));
  if (shapes.size() > 1) check_takes_several(tree);
  const uint64_t rows = tree.rows();
  if (tree.cap_height > 0) check_height(rows, {parameter::cap_height, std::to_string(tree.cap_height)});
  if (tree.log_rows_per_leaf > 0 && !tree.hash.groups_rows) {
    throw bad_input("does not go with {}, whose leaves are single rows", tree.hash.name)
        .about(parameter::log_rows_per_leaf, tree.log_rows_per_leaf);
  }
  if (tree.log_rows_per_leaf > floor_log2(rows)) {
    throw bad_input("is too large for {} rows; the most is {}", rows, floor_log2(rows))
        .about(parameter::log_rows_per_leaf, tree.log_rows_per_leaf);
  }
  const uint64_t leaves = tree.leaf_count();
  if (tree.cap_height > ceil_log2(leaves)) {
    throw bad_input("is too large for {} leaves; the most is {}", leaves, ceil_log2(leaves))
        .about(parameter::cap_height, tree.cap_height);
  }
  MerkleSpec spec{tree.hash, tree.leaves, static_cast<unsigned>(tree.log_rows_per_leaf),
                  ceil_log2(leaves) - static_cast<unsigned>(tree.cap_height), levels_of(tree)};
  shape_of(spec, shapes);
  return spec;
}

void check_leaf_indices(const TreeParameters& tree, std::span<const uint64_t> indices) {
  const uint64_t leaves = tree.leaf_count();
  for (const uint64_t index : indices) {
    if (index >= leaves)
      throw bad_input("names no leaf: the tree's are 0 to {}", leaves - 1).about(parameter::indices, index);
  }
}

}  // namespace zkgpu
