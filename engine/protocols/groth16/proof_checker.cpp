#include "engine/protocols/groth16/proof_checker.hpp"

#include "engine/math/stored_word.hpp"

namespace zkgpu {

void ProofChecker::check(const Matrix& public_wires, const Proof& proof) const {
  if (!failure_in([&] { verifier_.verify(public_wires, proof); })) return;
  require_sound_key();
  if (!proof.a.is_in_subgroup() || !proof.b.is_in_subgroup() || !proof.c.is_in_subgroup())
    throw bad_input("the key has a point outside its subgroup; it is damaged or forged, so get it again");
  throw failed_check(
      "the proof does not verify, most likely because the witness breaks a constraint or is of another "
      "circuit than the key")
      .remedy("to find the constraint, give", parameter::r1cs);
}

// Testing a whole key costs more than a proof, so it waits until one has failed, and is done only once.
void ProofChecker::require_sound_key() const {
  std::call_once(key_is_checked_, [&] { damage_ = failure_in([&] { check_key(); }); });
  if (damage_) throw Error(*damage_);
}

void ProofChecker::check_key() const {
  const uint64_t public_values = key_.matrices.circuit.public_values;
  const auto damaged = [](std::string_view section, uint64_t index, std::string_view fault) {
    return bad_input("point {} of the key's section {} {}; the key is damaged, so make it again", index,
                     section, fault);
  };
  for (const auto& [name, points] : lists_of(key_)) {
    if (const auto bad = find_bad_point(points.shape().group(), points.bytes(), Form::montgomery))
      throw damaged(name, bad->index, bad->fault);
  }
  // A wire that a matrix uses has a finite point, and so has each row of H but perhaps the last.
  const auto require_finite = [&](std::string_view section, const Matrix& points, uint64_t index) {
    if (index < points.shape().rows && points.point(index).is_infinity())
      throw damaged(section, index, at_infinity);
  };
  for (uint64_t wire = 0; wire <= public_values; ++wire)
    require_finite("IC", key_.verifying.public_wires, wire);
  for (uint64_t row = 0; row + 1 < key_.h.shape().rows; ++row) require_finite("H", key_.h, row);
  for (auto rest = key_.matrices.records.bytes(); !rest.empty(); rest = rest.subspan(sizeof(KeyRecord))) {
    const auto record = load<KeyRecord>(rest.data());
    if (load<Element>(record.coefficient.data()) == 0) continue;
    require_finite(record.matrix == 0 ? "A" : "B1", record.matrix == 0 ? key_.a : key_.b_g1, record.wire);
    if (record.matrix == 1) require_finite("B2", key_.b_g2, record.wire);
    if (record.wire > public_values) require_finite("C", key_.private_wires, record.wire - public_values - 1);
  }
}

}  // namespace zkgpu
