#include "cli/steps/transcript_input.hpp"

#include "cli/steps/instances.hpp"

namespace zkgpu::cli {

TranscriptInput TranscriptInput::read(const std::string& name, const Options& options, const Inputs& inputs,
                                      std::optional<HashId> hash, Form form, const Rule& rule) {
  if (const auto commitment = CommitmentStep::named(name, inputs.scope())) {
    const TreeParameters& tree = commitment->tree();
    if (tree.cap_height > 0)
      throw bad_input("{} ends in a cap, where a root is to be observed; drop its cap-height", quote(name));
    const Duplex duplex = rule(tree.hash);
    TranscriptInput input(
        with_named_instances(tree.hash.id, io::labels_of(tree.hash), quote(name), options, inputs), duplex);
    input.commitment_ = commitment;
    return input;
  }
  const io::Source source = name == inputs.name(0) ? inputs.document(name) : inputs.side_document(name);
  const io::TranscriptDocument document = io::read_transcript(source, hash, form, inputs.excess());
  const Duplex duplex = rule(hash_of(document.hash));
  const Hash own = document.labels
                       ? with_named_instances(document.hash, *document.labels, source.name(), options, inputs)
                       : with_instances(document.hash, options, inputs);
  return TranscriptInput(within(source.name(), [&] { return Transcript(own, duplex, document.start); }));
}

Transcript TranscriptInput::finished() const {
  Transcript whole = transcript_;
  if (commitment_) whole.observe_digest(commitment_->cap().front());
  return whole;
}

}  // namespace zkgpu::cli
