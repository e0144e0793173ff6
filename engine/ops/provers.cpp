#include "engine/ops/provers.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

std::optional<HashId> own_poseidon2(std::optional<FieldId> field) {
  for (const HashKind& hash : hashes) {
    if (field == hash.data_field && hash.wider) return hash.id;
  }
  return std::nullopt;
}

std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field) {
  if (prover == nullptr || !prover->tree) return std::nullopt;
  return prover->tree->hash ? prover->tree->hash : own_poseidon2(field);
}

Duplex duplex_rule(const Prover* prover, const HashKind& hash, std::optional<Duplex> given) {
  if (given && hash.transcripts == Transcripts::byte_sponge)
    throw bad_input("does not go with {}, whose challenger is no duplex", hash.name).about(parameter::duplex);
  if (prover != nullptr && prover->squeezes_before_work && hash.transcripts == Transcripts::byte_sponge)
    return Duplex::squeezing;
  const bool has_choice = prover != nullptr && hash.transcripts == Transcripts::plain_or_length_tagged_duplex;
  return given.value_or(has_choice ? prover->duplex.value_or(Duplex::plain) : Duplex::plain);
}

QuotientConvention quotient_convention(const Prover* prover) {
  return prover != nullptr && prover->quotient ? *prover->quotient : QuotientConvention{};
}

uint64_t root_base(const Prover* prover, FieldId field) {
  const bool on_curve = field == FieldId::bn254 || field == FieldId::bls12_381;
  if (prover != nullptr && prover->curve_root_base && on_curve) return *prover->curve_root_base;
  return field_of(field).generator;
}

}  // namespace zkgpu
