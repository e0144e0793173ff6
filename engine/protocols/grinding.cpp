#include "engine/protocols/grinding.hpp"

namespace zkgpu {

Transcript replay(HashId hash, Duplex duplex, const TranscriptStart& start) {
  if (const auto* sponge = std::get_if<SavedSponge>(&start)) {
    Transcript transcript(hash, duplex, sponge->state, sponge->absorbed);
    for (const Element& element : sponge->pending) transcript.observe(element);
    return transcript;
  }
  Transcript transcript(hash, duplex);
  for (const auto& event : std::get<Script>(start)) {
    if (const auto* observe = std::get_if<Observe>(&event)) {
      for (const Element& element : observe->elements) transcript.observe(element);
    } else if (const auto* digest = std::get_if<ObserveDigest>(&event)) {
      transcript.observe_digest(digest->digest);
    } else {
      for (uint64_t i = 0; i < std::get<Sample>(event).count; ++i) transcript.sample();
    }
  }
  return transcript;
}

uint64_t find_witness(Runner& runner, const GrindSpec& spec) {
  const std::optional<uint64_t> witness = runner.run(spec, {}).found;
  if (!witness) {
    throw failed_check("no witness of {} bits from {} to {}", spec.bits, spec.start, spec.end - 1)
        .remedy("search another range, or ask for fewer bits");
  }
  if (*witness < spec.start || *witness >= spec.end || !is_witness(spec, *witness)) {
    throw failed_check("{} found the witness {}, which fails on the CPU", runner.identity().name, *witness)
        .remedy("try another", parameter::device);
  }
  return *witness;
}

void check_witness(const GrindSpec& spec, uint64_t witness) {
  if (!is_witness(spec, witness))
    throw failed_check("{} is not a witness of {} bits for this input", witness, spec.bits);
}

}  // namespace zkgpu
