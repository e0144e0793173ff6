#include "engine/ops/provers.hpp"

#include "engine/base/error.hpp"

namespace zkgpu {

std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field) {
  if (prover == nullptr || !prover->tree) return std::nullopt;
  if (prover->tree->hash) return prover->tree->hash;
  // The field's own hash is the first whose state and data are both over it, and which takes every height.
  for (const HashKind& hash : hashes) {
    if (field == hash.data_field && field == hash.state_field() && hash.heights == Heights::any)
      return hash.id;
  }
  return std::nullopt;
}

Duplex duplex_rule(const Prover* prover, const HashKind& hash, std::optional<Duplex> given) {
  if (given && hash.transcripts == Transcripts::byte_sponge)
    throw bad_input("does not go with {}, whose challenger is no duplex", hash.name).about(parameter::duplex);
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
