// Committing to a matrix with a Merkle tree, opening its leaves, and checking openings.
#pragma once

#include "engine/runner/runner.hpp"

namespace zkgpu {

// A tree keeps its matrix, so it can be opened once a transcript has chosen the indices.
class MerkleTree {
 public:
  // The matrix has the rows that `parameters` say, in either layout.
  MerkleTree(Runner& runner, const TreeParameters& parameters, Data matrix);

  [[nodiscard]] const TreeParameters& parameters() const { return parameters_; }
  [[nodiscard]] const MerkleSpec& spec() const { return spec_; }
  // Returns every digest, layer by layer from the leaves.
  [[nodiscard]] const Data& digests() const { return digests_; }

  // These two download only the rows that they return.
  [[nodiscard]] Matrix cap() const;
  [[nodiscard]] std::vector<Opening> open(std::span<const uint64_t> indices) const;

 private:
  TreeParameters parameters_;
  MerkleSpec spec_;
  Data matrix_;
  Data digests_;
  bool checks_openings_;
};

// Returns the cap as a matrix, a digest a row. Throws a failed check where its lengths do not suit the tree.
Matrix cap_matrix(const TreeParameters& tree, std::span<const Digest> cap);

// Throws a failed check unless the opening has the right lengths and leads to its node of `cap`. This runs on
// the CPU, and proves nothing unless `tree` and `cap` are trusted.
void check_opening(const TreeParameters& tree, const Matrix& cap, const Opening& opening);

}  // namespace zkgpu
