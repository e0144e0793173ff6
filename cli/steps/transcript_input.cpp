#include "cli/steps/transcript_input.hpp"

#include "cli/steps/field_and_hash.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

TranscriptInput transcript_named(const std::string& name, const Options& options, const Inputs& inputs,
                                 std::optional<HashId> hash, Form form,
                                 const std::function<Duplex(const HashKind&)>& rule) {
  if (const auto earlier = inputs.earlier_commitment(name)) {
    const io::MerkleDocument& document = earlier->commitment()->document;
    if (document.tree.cap_height > 0)
      throw bad_input("{} ends in a cap, where a root is to be observed; drop its cap-height", quote(name));
    const Duplex duplex = rule(document.tree.hash);
    const Hash own = with_instances(document.tree.hash.id, options, inputs, document.labels, quote(name));
    return {{own, duplex}, earlier};
  }
  const io::Source source = inputs.document(name);
  const io::TranscriptDocument document = io::read_transcript(source, hash, form, inputs.excess());
  const Duplex duplex = rule(hash_of(document.hash));
  const Hash own = with_instances(document.hash, options, inputs, document.labels, source.name());
  return {within(source.name(), [&] { return Transcript(own, duplex, document.start); })};
}

}  // namespace zkgpu::cli
