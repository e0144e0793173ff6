// With f the product of the Miller loops, the pairings cancel where g = f^((q^6 + 1) / r) has
// g^(q^6 - 1) = 1, that is, where g is its own conjugate. That exponent is (q^2 + 1) (q^4 - q^2 + 1) / r. The
// Frobenius map x^q is nearly free, so the second factor is written in base q, and each digit takes a short
// exponentiation of its own.
#include "engine/curves/pairing.hpp"

#include <numeric>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/curves/miller_loop.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {
namespace {

using Exponent = Uint<24>;

Exponent product(const Exponent& a, const Uint384& b) {
  Exponent sum;
  for (unsigned i = b.bit_width(); i-- > 0;) sum = sum + sum + (b.bit(i) ? a : Exponent{});
  return sum;
}

// Divides `value` in place by a divisor below 2^383, and returns the remainder.
Uint384 divide(Exponent& value, const Uint384& divisor) {
  const Exponent dividend = std::exchange(value, 0);
  Uint384 remainder;
  for (unsigned i = dividend.bit_width(); i-- > 0;) {
    remainder.multiply_add(2, dividend.bit(i) ? 1 : 0);
    value.multiply_add(2, remainder >= divisor ? 1 : 0);
    if (remainder >= divisor) remainder.subtract(divisor);
  }
  return remainder;
}

// Returns the digits of (q^4 - q^2 + 1) / r in base q, lowest first.
std::vector<Uint384> digits_of_exponent(const Curve& curve) {
  const Uint384& q = curve.modulus;
  Exponent rest = product(product(product(q, q) - 1, q), q) + 1;
  divide(rest, field_of(curve.id).modulus);
  std::vector<Uint384> digits;
  while (rest != 0) digits.push_back(divide(rest, q));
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

}  // namespace

bool pairing_product_is_one(std::span<const PairingInput> inputs) {
  return with_curve(inputs.front().p.group().curve, [&]<FieldId Id>(Fq<Id>) {
    std::vector<Fq12<Id>> loops(inputs.size());
    parallel_ranges(inputs.size(), 1, [&](uint64_t i, uint64_t /*end*/) {
      loops[i] = miller_loop(load<Affine<Fq<Id>>>(inputs[i].p.bytes().data()),
                             load<Affine<Fq2<Id>>>(inputs[i].q.bytes().data()));
    });
    const Fq12<Id> g = final_power(product_of(loops));
    return g == g.conjugate() && g != Fq12<Id>{};
  });
}

}  // namespace zkgpu
