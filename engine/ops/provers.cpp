#include "engine/ops/provers.hpp"

namespace zkgpu {

std::optional<HashId> default_hash(const Prover* prover, std::optional<FieldId> field) {
  if (prover == nullptr || !prover->tree) return std::nullopt;
  if (prover->tree->hash) return prover->tree->hash;
  if (field == FieldId::babybear) return HashId::poseidon2_babybear;
  if (field == FieldId::koalabear) return HashId::poseidon2_koalabear;
  return std::nullopt;
}

Duplex default_duplex(const Prover* prover, HashId hash) {
  if (prover == nullptr || hash_of(hash).packing() > 1) return Duplex::plain;
  return prover->duplex.value_or(Duplex::plain);
}

uint64_t root_base(const Prover* prover, FieldId field) {
  const bool on_curve = field == FieldId::bn254 || field == FieldId::bls12_381;
  if (prover != nullptr && prover->curve_root_base && on_curve) return *prover->curve_root_base;
  return field_of(field).generator;
}

}  // namespace zkgpu
