#pragma once

#include "cli/results/result.hpp"

namespace zkgpu::cli {

// A FRI proof, of which only the statement is known until its step has run. Its values are the commitments.
class FriResult final : public Result {
 public:
  FriResult(const Options& step_options, FriProof contents);

  [[nodiscard]] Data values() const override;
  [[nodiscard]] const FriProof* fri_proof() const override { return &proof; }
  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess excess) const override;

  FriProof proof;

 private:
  [[nodiscard]] std::optional<std::string> json() const override;
  void compare_contents(const Expectation& expected, Session& session) const override;
};

}  // namespace zkgpu::cli
