// J. Groth, "On the size of pairing-based non-interactive arguments", https://eprint.iacr.org/2016/260,
// section 3.2. With w the witness, h the values of a b - c on the odd coset, and <., .> a multi-scalar
// multiplication:
//
//   A = alpha + <w, a> + rho delta
//   B = beta + <w, b> + sigma delta, in G2
//   C = <w, private wires> + <h, H> + sigma A + rho (beta + <w, b>), in G1
//
// The proof is valid where e(A, B) = e(alpha, beta) e(<w, public wires>, gamma) e(C, delta).
#include "engine/protocols/groth16/prover.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "engine/curves/pairing.hpp"
#include "engine/protocols/groth16/quotient.hpp"
#include "engine/reference/compute.hpp"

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

Proof Groth16Prover::compute(Runner& runner, const Data& w, const Blinding& blinding,
                             const Progress& progress) const {
  constexpr uint64_t kernels = 8;
  uint64_t begun = 0;
  const auto run = [&](const Spec& spec, const Data& first, const Data& second) {
    if (progress) progress(begun++, kernels);
    return runner.run(spec, std::array{first, second}).result.value();
  };
  // The points belong to the last of the scalars.
  const auto sum = [&](const Data& scalars, const Data& points) {
    if (points.shape().rows == 0) return Point(points.shape().group());
    return run(MsmSpec{scalars.shape().rows - points.shape().rows}, scalars, points).matrix().point(0);
  };
  const auto quotient = [&] {
    const Data a = run(KeyRowsSpec{0, key_.matrices.domain_size}, records_, w);
    const Data b = run(KeyRowsSpec{1, key_.matrices.domain_size}, records_, w);
    return run(quotient_spec({find_named(provers, "snarkjs")}, a.shape()), a, b);
  };

  const Point h_term = sum(quotient(), h_);
  const Point a = key_.verifying.alpha + sum(w, a_) + blinding.rho * key_.delta_g1;
  const Point b_in_g1 = key_.beta_g1 + sum(w, b_g1_);
  const Point b = key_.verifying.beta + sum(w, b_g2_) + blinding.sigma * key_.verifying.delta;
  return {a, b, sum(w, private_wires_) + h_term + blinding.sigma * a + blinding.rho * b_in_g1};
}

Proof Groth16Prover::prove(Runner& runner, Data witness, const ProofRequest& request) const {
  check_witness(circuit(), witness.shape());
  const Matrix public_wires = public_wires_of(circuit(), witness.matrix());
  if (public_wires.get(0) != 1) throw bad_input("the witness does not open with the constant 1");
  Proof proof;
  runner.in_secret([&] {
    const Data w = std::move(witness);
    proof = compute(runner, w, request.blinding ? *request.blinding : Blinding::fresh(circuit().field),
                    request.progress);
  });
  if (!request.unchecked && fault_in(key_.verifying, public_wires, proof)) explain_invalid_proof();
  return proof;
}

void Groth16Prover::explain_invalid_proof() const {
  const std::initializer_list<std::pair<std::string_view, const Matrix&>> sections{
      {"A", key_.a}, {"B1", key_.b_g1}, {"B2", key_.b_g2}, {"C", key_.private_wires}, {"H", key_.h}};
  for (const auto& [name, points] : sections) {
    if (const auto bad = find_bad_point(points.shape().group(), points.bytes(), Form::montgomery)) {
      throw bad_input("point {} of the key's section {} {}; the key is damaged, so make it again", bad->index,
                      name, bad->fault);
    }
  }
  throw failed_check(
      "the proof does not verify, most likely because the witness breaks a constraint or is of another "
      "circuit than the key")
      .remedy("to find the constraint, give", parameter::r1cs);
}

std::optional<std::string> fault_in(const VerifyingKey& key, const Matrix& public_wires, const Proof& proof) {
  for (const auto& [name, point] : {std::pair{'a', proof.a}, {'b', proof.b}, {'c', proof.c}}) {
    if (!point.is_in_subgroup()) return fmt::format("pi_{} is on its curve, but not in the subgroup", name);
  }
  const Point statement = reference::msm(public_wires, key.public_wires).point(0);
  const std::array<PairingInput, 4> pairs{
      {{-proof.a, proof.b}, {key.alpha, key.beta}, {statement, key.gamma}, {proof.c, key.delta}}};
  if (pairings_cancel(pairs)) return std::nullopt;
  return "the pairing equation does not hold for this key and these public values";
}

}  // namespace zkgpu
