// Opening the leaves of a tree, and checking openings on the CPU. `height` is that of the matrix.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/math/hashing.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

struct Opening {
  uint64_t index = 0;
  std::vector<std::vector<Element>> rows;  // of the leaf, each as its base elements
  std::vector<Digest> siblings;            // from the leaves up

  friend bool operator==(const Opening&, const Opening&) = default;
};

// Fetches the given rows of a matrix or a tree, wherever it lies.
using RowSource = std::function<Matrix(std::span<const uint64_t>)>;

// The field of the matrix that such a tree commits to.
FieldId leaf_field(HashId hash, Leaves leaves);

// The rows of the tree that hold its last layer: the root, or the cap.
std::vector<uint64_t> cap_rows(const MerkleSpec& spec, uint64_t height);

// Throws unless each index is that of a leaf.
void check_leaf_indices(const MerkleSpec& spec, uint64_t height, std::span<const uint64_t> indices);

std::vector<Opening> open_leaves(const MerkleSpec& spec, uint64_t height, std::span<const uint64_t> indices,
                                 const RowSource& matrix, const RowSource& tree);

// Throws a failed check unless the opening has the right lengths and leads to its node of `cap`, which holds
// a digest a row. The spec must have passed `result_shape` for `matrix`, and elements must be canonical.
void check_opening(const MerkleSpec& spec, const Shape& matrix, const Matrix& cap, const Opening& opening);

}  // namespace zkgpu
