// Merkle trees over the rows of matrices.
#pragma once

#include "engine/data/commitment.hpp"
#include "engine/ops/provers.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The result is the tree, one digest per row: the layer of leaves, then `depth` more. The last is the root or
// cap. A layer of m nodes has ceil(m / 2) parents: a node with no sibling is paired with the zero digest.
//
// An operand's level is the layer that has one node for each of its rows. With `row` the concatenation of row
// i of all operands at a level, node i of that level is
//
//   hash(row)                                    at level 0, where a leaf is one hashed row
//   compress(compress(left, right), hash(row))   at a higher level that has operands
//   compress(left, right)                        at any other level
struct MerkleSpec {
  Hash hash{};
  Leaves leaves = Leaves::rows;  // of level 0
  unsigned log_rows_per_leaf = 0;
  unsigned depth = 0;
  std::vector<unsigned> levels{0};  // of the operands

  [[nodiscard]] std::vector<size_t> operands_at(unsigned level) const;
  [[nodiscard]] uint64_t leaf_count(Operands operands) const {
    return operands[operands_at(0).front()].rows >> log_rows_per_leaf;
  }
  friend bool operator==(const MerkleSpec&, const MerkleSpec&) = default;
};

Shape shape_of(const MerkleSpec& spec, Operands operands);
SplitRule<MerkleSpec> split_rule(const MerkleSpec& spec, Operands operands);

// Where one layer lies among the rows of a tree.
struct TreeLayer {
  uint64_t first;
  uint64_t nodes;
  [[nodiscard]] uint64_t end() const { return first + nodes; }
};

// Returns depth + 1 layers, from the leaves up.
std::vector<TreeLayer> tree_layers(uint64_t leaves, unsigned depth);

// Throws where the parameters make no tree.
MerkleSpec merkle_spec(const TreeParameters& tree);
// Throws where the prover, if there is one, commits to no such matrices.
void check_prover_height(const TreeParameters& tree, const Prover* prover);

// Throws unless each index is that of a leaf.
void check_leaf_indices(const TreeParameters& tree, std::span<const uint64_t> indices);

}  // namespace zkgpu
