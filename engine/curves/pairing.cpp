// With f the product of the Miller loops, the pairings cancel where g = f^((q^6 + 1) / r) has
// g^(q^6 - 1) = 1, that is, where g is its own conjugate. That exponent is (q^2 + 1) (q^4 - q^2 + 1) / r. The
// Frobenius map x^q is nearly free, so the second factor is written in base q, and each digit takes a short
// exponentiation of its own.
#include "engine/curves/pairing.hpp"

#include <numeric>

#include "engine/base/parallel.hpp"
#include "engine/curves/miller_loop.hpp"

namespace zkgpu {
namespace {

// Returns the digits of (q^4 - q^2 + 1) / r in base q, lowest first.
std::vector<Uint384> digits_of_exponent(const Curve& curve) {
  const Uint<24> q = curve.modulus;
  Uint<24> rest = (q * q - 1) * q * q + 1;
  rest.divide(field_of(curve.id).modulus);
  std::vector<Uint384> digits;
  while (rest != 0) digits.push_back(rest.divide(curve.modulus));
  return digits;
}

template <FieldId Id>
Fq12<Id> product_of(const std::vector<Fq12<Id>>& factors) {
  return std::accumulate(factors.begin(), factors.end(), Fq12<Id>::one(), std::multiplies{});
}

template <FieldId Id>
Fq12<Id> final_power(const Fq12<Id>& f) {
  static const std::vector<Uint384> digits = digits_of_exponent(curve_of(Id));
  std::vector powers{f.frobenius().frobenius() * f};
  while (powers.size() < digits.size()) powers.push_back(powers.back().frobenius());
  parallel_ranges(digits.size(), 1,
                  [&](uint64_t i, uint64_t /*end*/) { powers[i] = power(powers[i], digits[i]); });
  return product_of(powers);
}

template <FieldId Id>
Fq12<Id> miller_loop_of(const PairingInput& input) {
  return miller_loop(input.p.typed<Affine<Fq<Id>>>(), input.q.typed<Affine<Fq2<Id>>>());
}

}  // namespace

bool pairing_product_is_one(std::span<const PairingInput> inputs) {
  return with_curve(inputs.front().p.group().curve, [&]<FieldId Id>(Fq<Id>) {
    std::vector<Fq12<Id>> loops(inputs.size());
    parallel_ranges(inputs.size(), 1,
                    [&](uint64_t i, uint64_t /*end*/) { loops[i] = miller_loop_of<Id>(inputs[i]); });
    const Fq12<Id> g = final_power(product_of(loops));
    return g == g.conjugate() && g != Fq12<Id>{};
  });
}

bool have_same_ratio(const Point& a, const Point& b, const Point& f, const Point& g) {
  return pairing_product_is_one(std::array<PairingInput, 2>{{{a, g}, {-b, f}}});
}

std::vector<Uint384> snarkjs_pairing(const PairingInput& input) {
  return with_curve(input.p.group().curve, [&]<FieldId Id>(Fq<Id>) {
    const Fq12<Id> g = final_power(miller_loop_of<Id>(input));
    const Uint256 z = curve_of(Id).z;
    const Uint256 exponent = curve_of(Id).family == CurveFamily::bn ? 2 * z * (6 * z * z + 3 * z + 1) : 3;
    const Fq12<Id> value = power(g.conjugate() * g.inverse(), exponent);
    std::vector<Uint384> coefficients;
    for (const size_t i : {0U, 2U, 4U, 1U, 3U, 5U})
      coefficients.insert(coefficients.end(), {value.c[i].c0.value(), value.c[i].c1.value()});
    return coefficients;
  });
}

}  // namespace zkgpu
