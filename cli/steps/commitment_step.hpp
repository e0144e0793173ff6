#pragma once

#include "cli/steps/scope.hpp"
#include "cli/steps/step.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

// A step whose result is a root or a cap, with any openings. Later steps may check or observe it.
class CommitmentStep : public DocumentStep {
 public:
  CommitmentStep(Options options, const TreeParameters& tree, bool has_openings)
      : DocumentStep(std::move(options), tree.cap()), tree_(tree), has_openings_(has_openings) {}

  // Returns the earlier step of that name, or null. Throws where it makes no commitment.
  static std::shared_ptr<const CommitmentStep> named(const std::string& name, Scope& scope) {
    const std::shared_ptr<Step> step = scope.step(name);
    auto commitment = std::dynamic_pointer_cast<const CommitmentStep>(step);
    if (step && !commitment) throw bad_input("{} makes no commitment, so it has no root", quote(name));
    return commitment;
  }

  [[nodiscard]] const TreeParameters& tree() const { return tree_; }
  [[nodiscard]] bool has_openings() const { return has_openings_; }
  [[nodiscard]] const std::vector<Opening>& openings() const { return openings_; }

  // Returns the whole tree, where the step has made it and an option has a use for it.
  [[nodiscard]] virtual std::optional<Data> digests() const { return std::nullopt; }
  [[nodiscard]] std::vector<Digest> cap() const { return rows_of(values().matrix()); }

  [[nodiscard]] std::optional<Conventions> conventions() const override {
    return tree_.hash.has_lanes() ? std::nullopt : std::optional(Conventions{});
  }
  [[nodiscard]] std::string document() const override {
    return io::merkle_json({tree_, form(), cap(), openings_});
  }
  [[nodiscard]] std::vector<Setting> settings() const override { return settings_of(tree_); }

  [[nodiscard]] std::string_view left_out_of_values() const override {
    return has_openings_ ? "the openings" : "";
  }

  [[nodiscard]] io::StoredDocument read_stored(const io::Source& source, io::Excess excess) const override {
    return io::read_stored_cap(source, tree_.hash, excess);
  }

 protected:
  void set_commitment(const Matrix& cap, std::vector<Opening> openings) {
    set_values(cap);
    openings_ = std::move(openings);
  }

 private:
  TreeParameters tree_;
  bool has_openings_;
  std::vector<Opening> openings_;
};

}  // namespace zkgpu::cli
