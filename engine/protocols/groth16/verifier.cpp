// J. Groth, "On the size of pairing-based non-interactive arguments", https://eprint.iacr.org/2016/260,
// section 3.2. With x the public wires, a proof is valid where
//
//   e(A, B) = e(alpha, beta) e(sum_i x_i IC_i, gamma) e(C, delta)
#include "engine/protocols/groth16/verifier.hpp"

#include <set>

#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu {

// Where two of the equation's points in G2 are the same, a forger cancels one term with the other.
std::optional<std::string> weakness_of(const VerifyingKey& key) {
  if (lacks_phase_1(key)) return "its alpha is the generator, so its powers of tau had no contribution";
  if (equal_but_for_sign(key.delta, key.gamma))
    return "its delta is its gamma, so it has had no contribution (zkgpu groth16-contribute)";
  if (equal_but_for_sign(key.beta, key.gamma)) return "its beta is its gamma";
  if (equal_but_for_sign(key.beta, key.delta)) return "its beta is its delta";
  std::set<std::string> abscissas;
  for (uint64_t wire = 0; wire < key.public_wires.shape().rows; ++wire) {
    const Point point = key.public_wires.point(wire);
    const std::span<const std::byte> x = point.bytes().first(point.bytes().size() / 2);
    if (point.is_infinity()) return fmt::format("its point {} of IC is the point at infinity", wire);
    if (!abscissas.emplace(reinterpret_cast<const char*>(x.data()), x.size()).second)
      return fmt::format("its point {} of IC repeats an earlier one", wire);
  }
  return std::nullopt;
}

Groth16Verifier::Groth16Verifier(const VerifyingKey& key)
    : public_points_(key.public_wires),
      equation_holds_(prepare_pairings({key.alpha, key.beta}, std::array{key.gamma, key.delta})) {}

void Groth16Verifier::verify(const Matrix& public_wires, const Proof& proof) const {
  for (const auto& [name, point] : {std::pair{'a', proof.a}, {'b', proof.b}, {'c', proof.c}}) {
    if (const auto bad = find_bad_point(point.group(), point.bytes(), Form::montgomery))
      throw failed_check("pi_{} {}", name, bad->fault);
    if (!point.is_in_subgroup()) throw failed_check("pi_{} is on its curve, but not in the subgroup", name);
  }
  const Point statement = reference::msm(public_wires, public_points_).point(0);
  if (!equation_holds_({-proof.a, proof.b}, std::array{statement, proof.c}))
    throw failed_check("the pairing equation does not hold for this key and these public values");
}

std::optional<Error> evident_forgery(const VerifyingKey& key) {
  const std::optional<std::string> weakness = weakness_of(key);
  if (!weakness) return std::nullopt;
  return bad_input("anyone can forge proofs under this key: {}", *weakness)
      .remedy("if it is only for tests, give", parameter::insecure_key);
}

bool deltas_agree(const ProvingKey& key) {
  const Point &in_g1 = key.delta_g1, &in_g2 = key.verifying.delta;
  return have_same_ratio(Point::generator(in_g1.group()), in_g1, Point::generator(in_g2.group()), in_g2);
}

bool lacks_phase_1(const VerifyingKey& key) {
  return equal_but_for_sign(key.alpha, Point::generator(key.alpha.group()));
}

// The pairing does not see a point's part of small order, so such a point of IC might not bind its value.
void check_fit_to_verify(const VerifyingKey& key, bool allows_forgery) {
  const auto is_outside = [&](uint64_t wire) { return !key.public_wires.point(wire).is_in_subgroup(); };
  if (const auto wire = find_first(0, key.public_wires.shape().rows, 16, is_outside))
    throw bad_input("point {} of IC is outside its subgroup; the key is damaged or forged, so get it again",
                    *wire);
  if (const auto refusal = evident_forgery(key); refusal && !allows_forgery) throw Error(*refusal);
}

void verify_claims(const VerifyingKey& key, const Claim<Matrix>& public_wires, std::string_view public_name,
                   const Claim<Proof>& proof) {
  const uint64_t given = public_wires.value.shape().rows - 1, count = key.public_wires.shape().rows - 1;
  if (given != count)
    throw bad_input("{} has {} public values, and the key is for {}", public_name, given, count);
  within("the proof is invalid", [&] {
    if (!public_wires.fault.empty() || !proof.fault.empty())
      throw failed_check("{}", public_wires.fault.empty() ? proof.fault : public_wires.fault);
    Groth16Verifier(key).verify(public_wires.value, proof.value);
  });
}

}  // namespace zkgpu
