// J. Groth, "On the size of pairing-based non-interactive arguments", https://eprint.iacr.org/2016/260,
// section 3.2. With w the witness, h the values of a b - c on the odd coset, and <., .> a multi-scalar
// multiplication:
//
//   A = alpha + <w, a> + rho delta
//   B = beta + <w, b> + sigma delta, in G2
//   C = <w, private wires> + <h, H> + sigma A + rho (beta + <w, b>), in G1
#include "engine/protocols/groth16/prover.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "engine/math/stored_word.hpp"
#include "engine/protocols/groth16/quotient.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu {

// Drawing again where a value is r or more keeps it uniform.
Blinding Blinding::fresh(FieldId field) {
  const Uint256& r = field_of(field).modulus;
  Blinding blinding{r, r};
  for (Element* value : {&blinding.rho, &blinding.sigma}) {
    while (*value >= r) {
      if (getentropy(value, sizeof *value) != 0)
        throw system_failure("the system gives no random numbers for the blinding");
      *value = *value >> (256 - r.bit_width());
    }
  }
  return blinding;
}

Groth16Prover::Groth16Prover(ProvingKey key)
    : key_(std::move(key)),
      records_(key_.matrices.records),
      a_(key_.a),
      b_g1_(key_.b_g1),
      b_g2_(key_.b_g2),
      private_wires_(key_.private_wires),
      h_(key_.h) {}

std::vector<Data> Groth16Prover::parts() const {
  std::vector all{records_, h_, a_, b_g1_, b_g2_, private_wires_};
  if (private_wires_.shape().rows == 0) all.pop_back();
  return all;
}

std::vector<Problem> Groth16Prover::problems() const {
  const Shape witness{circuit().field, circuit().wires}, rows{circuit().field, key_.matrices.domain_size};
  return {{KeyRowsSpec{0, rows.rows}, {records_.shape(), witness}},
          {groth16_h_spec({find_named(provers, "snarkjs")}, rows), {rows, rows}},
          {MsmSpec{}, {rows, h_.shape()}},
          {MsmSpec{}, {witness, b_g2_.shape()}}};
}

Proof Groth16Prover::compute(Runner& runner, const Data& w, const Blinding& blinding,
                             const Progress& progress) const {
  constexpr uint64_t kernels = 8;
  uint64_t begun = 0;
  const auto run = [&](const Spec& spec, const Data& first, const Data& second) {
    if (progress) progress(begun++, kernels);
    return runner.run(spec, std::array{first, second}).result.value();
  };
  // The points belong to the last of the scalars.
  const auto msm = [&](const Data& scalars, const Data& points) {
    if (points.shape().rows == 0) return Point(points.shape().group());
    return run(MsmSpec{scalars.shape().rows - points.shape().rows}, scalars, points).matrix().point(0);
  };
  const auto quotient = [&] {
    const Data a = run(KeyRowsSpec{0, key_.matrices.domain_size}, records_, w);
    const Data b = run(KeyRowsSpec{1, key_.matrices.domain_size}, records_, w);
    return run(groth16_h_spec({find_named(provers, "snarkjs")}, a.shape()), a, b);
  };

  const Point h_term = msm(quotient(), h_);
  const Point a = key_.verifying.alpha + msm(w, a_) + blinding.rho * key_.delta_g1;
  const Point b_in_g1 = key_.beta_g1 + msm(w, b_g1_);
  const Point b = key_.verifying.beta + msm(w, b_g2_) + blinding.sigma * key_.verifying.delta;
  return {a, b, msm(w, private_wires_) + h_term + blinding.sigma * a + blinding.rho * b_in_g1};
}

Proof Groth16Prover::prove(Runner& runner, Data witness, const ProofRequest& request) const {
  if (!request.insecure_key && lacks_phase_1(key_.verifying)) throw evident_forgery(key_.verifying).value();
  check_witness(circuit(), witness.shape());
  const Matrix public_wires = public_wires_of(circuit(), witness.matrix());
  if (public_wires.get(0) != 1) throw bad_input("the witness does not open with the constant 1");
  Proof proof;
  try {
    runner.in_secret([&] {
      const Data w = std::move(witness);
      proof = compute(runner, w, request.blinding ? *request.blinding : Blinding::fresh(circuit().field),
                      request.progress);
    });
  } catch (const Error& error) {
    // The kernel that did not fit may not be the one that needs the most.
    if (error.failure() == Failure::device_memory) runner.require_fit(problems());
    throw;
  }
  if (!request.unchecked && failure_in([&] { verify_groth16(key_.verifying, public_wires, proof); }))
    explain_invalid_proof(proof);
  return proof;
}

// Testing a whole key costs more than a proof, so it waits until one has failed.
void Groth16Prover::explain_invalid_proof(const Proof& proof) const {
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
  for (uint64_t wire = 0; wire <= circuit().public_values; ++wire)
    require_finite("IC", key_.verifying.public_wires, wire);
  for (uint64_t row = 0; row + 1 < key_.h.shape().rows; ++row) require_finite("H", key_.h, row);
  for (auto rest = key_.matrices.records.bytes(); !rest.empty(); rest = rest.subspan(sizeof(KeyRecord))) {
    const auto record = load<KeyRecord>(rest.data());
    if (load<Element>(record.coefficient.data()) == 0) continue;
    require_finite(record.matrix == 0 ? "A" : "B1", record.matrix == 0 ? key_.a : key_.b_g1, record.wire);
    if (record.matrix == 1) require_finite("B2", key_.b_g2, record.wire);
    if (record.wire > circuit().public_values)
      require_finite("C", key_.private_wires, record.wire - circuit().public_values - 1);
  }
  if (!proof.a.is_in_subgroup() || !proof.b.is_in_subgroup() || !proof.c.is_in_subgroup())
    throw bad_input("the key has a point outside its subgroup; it is damaged or forged, so get it again");
  throw failed_check(
      "the proof does not verify, most likely because the witness breaks a constraint or is of another "
      "circuit than the key")
      .remedy("to find the constraint, give", parameter::r1cs);
}

}  // namespace zkgpu
