#include "engine/ops/grind.hpp"

#include <algorithm>

#include "engine/ops/checks.hpp"

namespace zkgpu {

std::nullopt_t shape_of(const GrindSpec& spec, Operands operands) {
  check_operand_count(operands, 0, 0);
  const Hash& hash = spec.hash;
  const auto& [state, slot, weight] = spec.place;
  const unsigned slots = hash.challenger.rate * (hash.has_lanes() ? hash.packing : 1);
  if (!has_proof_of_work(hash) || state.size() != hash.challenger.width || slot >= slots) {
    throw bad_input("a state of {} words with the witness in word {} is no proof of work of {}", state.size(),
                    slot, hash.name);
  }
  if (!hash.has_lanes()) check_canonical(field_of(hash.state_field()), state, "the sponge's state");
  if (spec.bits > most_work_bits || spec.start >= spec.end || spec.end > field_of(hash.data_field).modulus) {
    throw bad_input("there is no search for {} bits from {} to {}", spec.bits, spec.start, spec.end);
  }
  return std::nullopt;
}

// A search takes next to no memory.
SplitRule<GrindSpec> split_rule(const GrindSpec& /*spec*/, Operands /*operands*/) { return {.units = 1}; }

GrindSpec grind_spec(const Transcript& transcript, uint64_t bits, uint64_t start,
                     std::optional<uint64_t> count) {
  const uint64_t modulus = field_of(transcript.hash().data_field).modulus.words[0];
  if (bits > most_work_bits)
    throw bad_input("is past the limit; give 0 to {}", most_work_bits).about(parameter::bits, bits);
  if (start >= modulus)
    throw bad_input("is past the last witness, {}", modulus - 1).about(parameter::start, start);
  if (count == 0) throw bad_input("leaves nothing to search; give at least 1").about(parameter::count, 0);
  return {.hash = transcript.hash(),
          .place = transcript.witness_place(),
          .bits = static_cast<unsigned>(bits),
          .start = start,
          .end = start + std::min(count.value_or(modulus), modulus - start)};
}

GrindSpec grind_benchmark(const Transcript& transcript, uint64_t candidates) {
  // Choose the bits so that about sixteen witnesses or more are expected, yet few enough that reporting them
  // costs the device no time.
  const unsigned bits = std::min(floor_log2(candidates / 16 + 1), 14U);
  GrindSpec spec = grind_spec(transcript, bits, 0, candidates);
  spec.exhaustive = true;
  return spec;
}

bool is_witness(const GrindSpec& spec, uint64_t witness) {
  const Hash& hash = spec.hash;
  const Field& field = field_of(hash.state_field());
  const Field& data_field = field_of(hash.data_field);
  if (witness >= data_field.modulus) return false;
  const auto passes = [&](const Element& sample) { return sample.words[0] % pow2(spec.bits) == 0; };
  if (hash.transcripts == Transcripts::byte_sponge) {
    ByteSponge sponge(hash, spec.place);
    sponge.observe(std::array{Element{witness}});
    return passes(sponge.sample_for_indices(1).front());
  }
  auto [state, slot, weight] = spec.place;
  state[slot] = field.add(state[slot], field.multiply(witness, weight));
  hash.challenger.apply(state);
  return passes(data_field.reduce(state[hash.challenger.rate - 1]));
}

}  // namespace zkgpu
