// The last step of a pairing. It raises the value of Miller's loop to the power k (q^12 - 1) / r, where k is
// prime to r and makes the exponent cheap. It is snarkjs's k too: 2z (6z^2 + 3z + 1) on a BN curve, and 3 on
// a BLS12 one.
//
// The exponent's easy part is (q^6 - 1) (q^2 + 1). After it an inverse is a conjugate, and squaring costs
// half as much. The hard part, k (q^4 - q^2 + 1) / r, is a polynomial in z and q, and x^q is nearly free.
#pragma once

#include "engine/curves/miller_loop.hpp"

namespace zkgpu {

// Returns x^z, with the sign of z, for an x that is past the easy part.
template <FieldId Id>
Fq12<Id> power_z(const Fq12<Id>& x) {
  const Fq12<Id> inverse = x.conjugate();
  Fq12<Id> result = x;
  for (const int digit : digits_after_first(curve_of(Id).z)) {
    result = result.cyclotomic_squared();
    if (digit != 0) result = result * (digit > 0 ? x : inverse);
  }
  return curve_of(Id).family == CurveFamily::bn ? result : result.conjugate();
}

// With a = 12z^3 + 6z^2 + 6z and b = a - 2z, the exponent is (a + 6z^2 + 1) + b q + a q^2 + (b - 1) q^3. See
// L. Fuentes-Castaneda, E. Knapp and F. Rodriguez-Henriquez, "Faster hashing to G2", SAC 2011, section 4.1.
// Each value is named after its exponent.
template <FieldId Id>
Fq12<Id> hard_part_on_bn(const Fq12<Id>& x) {
  const Fq12<Id> two_z = power_z(x).cyclotomic_squared(), six_z = two_z.cyclotomic_squared() * two_z;
  const Fq12<Id> six_zz = power_z(six_z);
  const Fq12<Id> a = power_z(six_zz.cyclotomic_squared()) * six_zz * six_z, b = a * two_z.conjugate();
  return (((b * x.conjugate()).frobenius() * a).frobenius() * b).frobenius() * a * six_zz * x;
}

// The exponent is (z - 1)^2 (z + q) (z^2 + q^2 - 1) + 3. See D. Hayashida, K. Hayasaka and T. Teruya,
// https://eprint.iacr.org/2020/875, section 5.
template <FieldId Id>
Fq12<Id> hard_part_on_bls12(const Fq12<Id>& x) {
  Fq12<Id> y = power_z(x) * x.conjugate();
  y = power_z(y) * y.conjugate();
  y = power_z(y) * y.frobenius();
  y = power_z(power_z(y)) * y.frobenius().frobenius() * y.conjugate();
  return y * x.cyclotomic_squared() * x;
}

template <FieldId Id>
Fq12<Id> final_power(const Fq12<Id>& f) {
  Fq12<Id> x = f.conjugate() * f.inverse();
  x = x.frobenius().frobenius() * x;
  if constexpr (curve_of(Id).family == CurveFamily::bn) {
    return hard_part_on_bn(x);
  } else {
    return hard_part_on_bls12(x);
  }
}

}  // namespace zkgpu
