// Committing to matrices with a Merkle tree, and opening its leaves.
#pragma once

#include "engine/ops/merkle.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

class MerkleTree;

// Leaves of a tree, which may repeat.
struct Query {
  const MerkleTree* tree;
  std::vector<uint64_t> leaves;
};

// A tree keeps its matrices, so it can be opened once a transcript has chosen the indices.
class MerkleTree {
 public:
  // The matrices have the sizes that `parameters` say, in either layout.
  MerkleTree(Runner& runner, const TreeParameters& parameters, std::vector<Data> matrices);

  [[nodiscard]] const TreeParameters& parameters() const { return parameters_; }
  [[nodiscard]] const MerkleSpec& spec() const { return spec_; }
  [[nodiscard]] const std::vector<Data>& matrices() const { return matrices_; }
  // Returns every digest, layer by layer from the leaves.
  [[nodiscard]] const Data& digests() const { return digests_; }

  // These three download only the rows that they return.
  [[nodiscard]] Matrix cap() const;
  [[nodiscard]] std::vector<Opening> open(std::span<const uint64_t> indices) const;
  // Answers all the queries with one download. Each names a leaf or more.
  static std::vector<Openings> open(std::span<const Query> queries, Siblings siblings);

 private:
  TreeParameters parameters_;
  MerkleSpec spec_;
  std::vector<Data> matrices_;
  Data digests_;
  bool checks_openings_;
};

}  // namespace zkgpu
