// J. Groth, "On the size of pairing-based non-interactive arguments", https://eprint.iacr.org/2016/260,
// section 3.2. With w the witness, h the values of a b - c on the odd coset, and <., .> a multi-scalar
// multiplication:
//
//   A = alpha + <w, a> + rho delta
//   B = beta + <w, b> + sigma delta, in G2
//   C = <w, private wires> + <h, H> + sigma A + rho (beta + <w, b>), in G1
//
// The proof is (A / theta, theta B, C), whose pairing e(A, B) is the same for every theta. snarkjs has theta
// = 1. Fresh blinding has rho = 0 instead, which saves the MSM of B in G1. That hides the witness just as
// well: unless A is infinity, theta makes it uniform, sigma does so for B, and the verifier's equation fixes
// C. See K. Baghery, M. Kohlweiss, J. Siim and M. Volkhov, "Another look at extraction and randomization of
// Groth's zk-SNARK", https://eprint.iacr.org/2020/811.
#include "engine/protocols/groth16/prover.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "engine/curves/endomorphism.hpp"
#include "engine/protocols/groth16/quotient.hpp"

namespace zkgpu {

namespace {

// Drawing again where a value is 0, or r or more, keeps the others uniform.
void draw(Element& value, FieldId field) {
  const Uint256& r = field_of(field).modulus;
  for (value = 0; value == 0 || value >= r; value = value >> (256 - r.bit_width())) {
    if (getentropy(&value, sizeof value) != 0)
      throw system_failure("the system gives no random numbers for the blinding");
  }
}

}  // namespace

Blinding Blinding::fresh(FieldId field) {
  Blinding blinding;
  draw(blinding.sigma, field);
  draw(blinding.theta, field);
  return blinding;
}

Groth16Prover::Groth16Prover(ProvingKey proving_key)
    : checker_(std::make_shared<ProofChecker>(std::move(proving_key))),
      records_(key().matrices.records),
      h_(key().h),
      a_(key().a),
      b_g1_(key().b_g1),
      b_g2_(key().b_g2),
      private_wires_(key().private_wires) {}

std::vector<Data> Groth16Prover::parts() const {
  std::vector all{records_, h_, b_g2_.points, a_.points, private_wires_.points};
  if (all.back().shape().rows == 0) all.pop_back();
  return all;
}

std::vector<Problem> Groth16Prover::problems() const {
  const Shape witness{circuit().field, circuit().wires}, rows{circuit().field, key().matrices.domain_size};
  return {{KeyRowsSpec{0, rows.rows}, {records_.shape(), witness}},
          {groth16_h_spec({find_named(provers, "snarkjs")}, rows), {rows, rows}},
          {MsmSpec{}, {rows, h_.shape()}},
          {MsmSpec{}, {witness, b_g2_.points.shape()}}};
}

// All the kernels are queued before any result is read, so the host's work overlaps the device's.
Proof Groth16Prover::compute(Runner& runner, const Data& w, const Blinding& blinding,
                             const Progress& progress) const {
  const bool has_rho = blinding.rho != 0;
  const uint64_t kernels = has_rho ? 8 : 7;
  uint64_t begun = 0;
  const auto run = [&](std::string_view phase, const Spec& spec, const Data& first, const Data& second) {
    if (progress) progress(begun++, kernels);
    return runner.run(spec, std::array{first, second}, phase).result.value();
  };
  const auto quotient = [&] {
    const Data a = run("the rows of A", KeyRowsSpec{0, key().matrices.domain_size}, records_, w);
    const Data b = run("the rows of B", KeyRowsSpec{1, key().matrices.domain_size}, records_, w);
    return run("the quotient H", groth16_h_spec({find_named(provers, "snarkjs")}, a.shape()), a, b);
  };
  const Data h_sum = run("the MSM of H", MsmSpec{}, quotient(), h_);

  const ScalarBounds bounds = bounds_of(w.matrix());
  const auto msm = [&](std::string_view phase, const WirePoints& list) -> Data {
    const Shape& points = list.points.shape();
    if (points.rows == 0) return Matrix(points.with_rows(1));
    return run(phase, MsmSpec{w.shape().rows - points.rows, bounds, list.finite_share}, w, list.points);
  };
  const Data b_sum = msm("the MSM of B in G2", b_g2_), a_sum = msm("the MSM of A", a_);
  const std::optional b_in_g1_sum = has_rho ? std::optional(msm("the MSM of B in G1", b_g1_)) : std::nullopt;
  const Data c_sum = msm("the MSM of C", private_wires_);

  Proof proof;
  runner.in_phase("blinding", [&](const Progress&) {
    const auto point = [](const Data& sum) { return sum.matrix().point(0); };
    const auto& [rho, sigma, theta] = blinding;
    auto& [a, b, c] = proof;
    a = key().verifying.alpha + secret_multiple(rho, key().delta_g1);
    b = key().verifying.beta + secret_multiple(sigma, key().verifying.delta);
    c = point(h_sum);
    b = secret_multiple(theta, b + point(b_sum));
    a = a + point(a_sum);
    c = c + secret_multiple(sigma, a);
    a = secret_multiple(field_of(circuit().field).inverse(theta), a);
    if (b_in_g1_sum) c = c + secret_multiple(rho, key().beta_g1 + point(*b_in_g1_sum));
    c = c + point(c_sum);
  });
  return proof;
}

Proof Groth16Prover::prove(Runner& runner, Data witness, const ProofRequest& request) const {
  if (!request.insecure_key && lacks_phase_1(key().verifying)) throw evident_forgery(key().verifying).value();
  check_witness(circuit(), witness.shape());
  const Matrix public_wires = public_wires_of(circuit(), witness.matrix());
  if (public_wires.get(0) != 1) throw bad_input("the witness does not open with the constant 1");
  Proof proof;
  try {
    runner.in_secret([&] {
      const Data w = std::move(witness);
      Blinding blinding = request.blinding ? *request.blinding : Blinding::fresh(circuit().field);
      proof = compute(runner, w, blinding, request.progress);
      // A key can be made so that A is infinity for one witness, which theta would not hide.
      if (request.blinding || !proof.a.is_infinity()) return;
      draw(blinding.rho, circuit().field);
      proof = compute(runner, w, blinding, request.progress);
    });
  } catch (const Error& error) {
    // The kernel that did not fit may not be the one that needs the most.
    if (error.failure() == Failure::device_memory) runner.require_fit(problems());
    // A sum off its curve is the device's fault only if the key's own points are on it.
    if (error.failure() == Failure::system) checker_->require_sound_key();
    throw;
  }
  if (!request.unchecked)
    runner.in_phase("the pairing test", [&](const Progress&) { checker_->check(public_wires, proof); });
  return proof;
}

}  // namespace zkgpu
