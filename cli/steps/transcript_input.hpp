#pragma once

#include "cli/results/commitment.hpp"
#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

// The transcript that a step starts from. It may have yet to observe the root of an earlier step.
struct TranscriptInput {
  Transcript so_far;
  std::shared_ptr<const Result> earlier{};

  // Any earlier step must have run.
  [[nodiscard]] Transcript finished() const {
    Transcript whole = so_far;
    if (earlier) whole.observe_digest(earlier->commitment()->document.cap.front());
    return whole;
  }
};

// Reads a sponge or a script under `hash`, or a merkle document or step, which brings its own. `rule` returns
// the duplex rule for a hash, and throws where the step cannot use that hash.
TranscriptInput transcript_named(const std::string& name, const Options& options, const Inputs& inputs,
                                 std::optional<HashId> hash, Form form,
                                 const std::function<Duplex(const HashKind&)>& rule);

}  // namespace zkgpu::cli
