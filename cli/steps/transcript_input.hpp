#pragma once

#include "cli/steps/commitment_step.hpp"
#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

// The transcript that a step starts from: an empty one, a document's, or one that observes an earlier step's
// root.
class TranscriptInput {
 public:
  // Returns the duplex rule for a hash, and throws where the step cannot use that hash.
  using Rule = std::function<Duplex(const HashKind&)>;

  TranscriptInput(const Hash& hash, Duplex duplex) : transcript_(hash, duplex) {}
  // `hash` is what the options imply, if anything. A merkle document or step brings its own.
  static TranscriptInput read(const std::string& name, const Options& options, const Inputs& inputs,
                              std::optional<HashId> hash, Form form, const Rule& rule);

  // This has yet to observe an earlier step's root.
  [[nodiscard]] const Transcript& so_far() const { return transcript_; }
  // Any earlier step must have run.
  [[nodiscard]] Transcript finished() const;

 private:
  explicit TranscriptInput(Transcript transcript) : transcript_(std::move(transcript)) {}

  Transcript transcript_;
  std::shared_ptr<const CommitmentStep> commitment_;
};

}  // namespace zkgpu::cli
