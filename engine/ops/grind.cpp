#include "engine/ops/grind.hpp"

#include <algorithm>

#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/math/hashing.hpp"

namespace zkgpu {

GrindSpec grind_spec(const Transcript& transcript, uint64_t bits, uint64_t start,
                     std::optional<uint64_t> count) {
  const uint64_t modulus = field_of(hash_of(transcript.hash()).data_field).modulus.words[0];
  if (bits > floor_log2(modulus)) {
    throw bad_input("--bits {} is more than a sample holds; give 0 to {}", bits, floor_log2(modulus));
  }
  if (start >= modulus) throw bad_input("--start {} is past the last witness, {}", start, modulus - 1);
  if (count == 0) throw bad_input("--count 0 leaves nothing to search; give at least 1");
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
  const Field& field = field_of(hash.state_field);
  const Field& data_field = field_of(hash.data_field);
  if (witness >= data_field.modulus) return false;
  std::vector<Element> state = spec.state;
  state[spec.slot] = field.add(state[spec.slot], field.multiply(witness, spec.weight));
  permute(spec.hash, state);
  return data_field.reduce(state[hash.rate() - 1]).words[0] % pow2(spec.bits) == 0;
}

}  // namespace zkgpu
