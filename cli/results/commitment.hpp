#pragma once

#include "cli/results/result.hpp"
#include "engine/io/documents/documents.hpp"
#include "engine/protocols/merkle/prover.hpp"

namespace zkgpu::cli {

// A root or a cap, with any openings. Later steps may check or observe it.
class Commitment final : public Result {
 public:
  Commitment(const Options& step_options, io::MerkleDocument contents, bool has_openings);

  void set(const Matrix& cap, std::vector<Opening> openings);
  [[nodiscard]] const Commitment* commitment() const override { return this; }
  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess excess) const override;

  io::MerkleDocument document;
  std::optional<MerkleTree> whole_tree;  // where the step has made it, and an option has a use for it

 private:
  [[nodiscard]] std::optional<std::string> json() const override {
    return io::merkle_json({document.tree, form, document.cap, document.openings});
  }
  void compare_contents(const Expectation& expected, Session& session) const override;
  void compare_trees(const Matrix& expected) const;
};

}  // namespace zkgpu::cli
