#include "engine/ops/provers.hpp"

namespace zkgpu {

std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field) {
  if (prover == nullptr || !prover->tree) return std::nullopt;
  if (prover->tree->hash) return prover->tree->hash;
  // The field's own hash is the first whose state and data are both over it, and which takes every height.
  for (const Hash& hash : hashes) {
    if (field == hash.data_field && field == hash.state_field() && hash.heights == Heights::any)
      return hash.id;
  }
  return std::nullopt;
}

Duplex default_duplex(const Prover* prover, HashId hash) {
  if (prover == nullptr || hash_of(hash).transcripts != Transcripts::plain_or_length_tagged)
    return Duplex::plain;
  return prover->duplex.value_or(Duplex::plain);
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
