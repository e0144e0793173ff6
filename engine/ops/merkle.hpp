// Merkle trees over the rows of a matrix.
#pragma once

#include "engine/base/error.hpp"
#include "engine/math/digest.hpp"
#include "engine/ops/provers.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

enum class Leaves { rows, digests };

constexpr std::string_view name_of(Leaves leaves) { return leaves == Leaves::rows ? "rows" : "digests"; }

// The result is the tree, a digest a row: the layer of leaves, then `depth` more. The last is the root or
// cap. A layer of m nodes has ceil(m / 2) parents: a node with no sibling is paired with the zero digest.
struct MerkleSpec {
  HashId hash{};
  Leaves leaves = Leaves::rows;
  unsigned log_rows_per_leaf = 0;
  unsigned depth = 0;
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

// Returns the field of the matrix that such a tree commits to.
FieldId leaf_field(HashId hash, Leaves leaves);

// All that gives a root its meaning. A verifier must know these from another source than the prover.
struct TreeParameters {
  HashId hash{};
  uint64_t rows = 0;
  uint64_t row_length = 0;
  Leaves leaves = Leaves::rows;
  uint64_t log_rows_per_leaf = 0;
  uint64_t cap_height = 0;

  [[nodiscard]] Shape matrix() const { return {leaf_field(hash, leaves), rows, row_length}; }
  [[nodiscard]] uint64_t leaf_count() const { return rows >> log_rows_per_leaf; }
  [[nodiscard]] Shape cap() const {
    return {hash_of(hash).state_field(), uint64_t{1} << cap_height, hash_of(hash).digest_length};
  }
};

// Lists them, for comparing two trees and for saying how they differ.
std::vector<Setting> settings_of(const TreeParameters& tree);

// Throws where the parameters make no tree.
MerkleSpec merkle_spec(const TreeParameters& tree);
// Throws where the prover, if there is one, commits to no matrix of that height.
void check_prover_height(const TreeParameters& tree, const Prover* prover);

struct Opening {
  uint64_t index = 0;
  std::vector<std::vector<Element>> rows;  // of the leaf, each as its base elements
  std::vector<Digest> siblings;            // from the leaves up
  friend bool operator==(const Opening&, const Opening&) = default;
};

// Throws unless each index is that of a leaf.
void check_leaf_indices(const TreeParameters& tree, std::span<const uint64_t> indices);

}  // namespace zkgpu
