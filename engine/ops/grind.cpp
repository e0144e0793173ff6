#include "engine/ops/grind.hpp"

#include <algorithm>

#include "engine/math/digest.hpp"
#include "engine/ops/checks.hpp"

namespace zkgpu {

std::nullopt_t shape_of(const GrindSpec& spec, Operands operands) {
  check_operand_count(operands, 0, 0);
  const Hash& hash = hash_of(spec.hash);
  const uint64_t modulus = field_of(hash.data_field).modulus.words[0];
  if (!has_transcript(hash) || spec.state.size() != hash.state_length() || spec.slot >= hash.rate()) {
    throw bad_input("a state of {} words with the witness in word {} is no proof of work of {}",
                    spec.state.size(), spec.slot, hash.name);
  }
  check_canonical(field_of(hash.state_field()), spec.state, "the sponge's state");
  if (spec.bits > floor_log2(modulus) || spec.start >= spec.end || spec.end > modulus) {
    throw bad_input("there is no search for {} bits from {} to {}", spec.bits, spec.start, spec.end);
  }
  return std::nullopt;
}

// A search takes next to no memory.
SplitRule<GrindSpec> split_rule(const GrindSpec& /*spec*/, Operands /*operands*/) { return {.units = 1}; }

GrindSpec grind_spec(const Transcript& transcript, uint64_t bits, uint64_t start,
                     std::optional<uint64_t> count) {
  const uint64_t modulus = field_of(hash_of(transcript.hash()).data_field).modulus.words[0];
  if (bits > floor_log2(modulus)) {
    throw bad_input("is more than a sample holds; give 0 to {}", floor_log2(modulus))
        .about(parameter::bits, bits);
  }
  if (start >= modulus)
    throw bad_input("is past the last witness, {}", modulus - 1).about(parameter::start, start);
  if (count == 0) throw bad_input("leaves nothing to search; give at least 1").about(parameter::count, 0);
  NextPermutation next = transcript.next_permutation();
  return {.hash = transcript.hash(),
          .state = std::move(next.state),
          .slot = next.slot,
          .weight = next.weight,
          .bits = static_cast<unsigned>(bits),
          .start = start,
          .end = start + std::min(count.value_or(modulus), modulus - start)};
}

GrindSpec grind_benchmark(const Transcript& transcript, uint64_t candidates) {
  // Some sixteen witnesses or more are expected, yet too few for reporting them to cost the device any time.
  const unsigned bits = std::min(floor_log2(candidates / 16 + 1), 14U);
  GrindSpec spec = grind_spec(transcript, bits, 0, candidates);
  spec.exhaustive = true;
  return spec;
}

bool is_witness(const GrindSpec& spec, uint64_t witness) {
  const Hash& hash = hash_of(spec.hash);
  const Field& field = field_of(hash.state_field());
  const Field& data_field = field_of(hash.data_field);
  if (witness >= data_field.modulus) return false;
  std::vector<Element> state = spec.state;
  state[spec.slot] = field.add(state[spec.slot], field.multiply(witness, spec.weight));
  permute(hash.sponge, state);
  return data_field.reduce(state[hash.rate() - 1]).words[0] % pow2(spec.bits) == 0;
}

}  // namespace zkgpu
