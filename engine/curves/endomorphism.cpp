#include "engine/curves/endomorphism.hpp"

namespace zkgpu {
namespace {

using Wide = Uint<8>;

// With pi = u + v w, the norm u^2 - u v + v^2 is the family's polynomial for r, and 1 / pi is (u - v - v w) /
// r.
EisensteinPrime make_prime(const Curve& curve) {
  const Uint256 z = curve.z;
  const Eisenstein pi =
      curve.family == CurveFamily::bn ? Eisenstein{6 * z * z + 4 * z + 1, 2 * z + 1} : Eisenstein{z * z, 1};
  const auto over_r = [&](const Uint256& value) {
    Wide scaled;
    scaled.words[quotient_bits / 64] = uint64_t{1} << quotient_bits % 64;
    scaled = scaled * value;
    scaled.divide(field_of(curve.id).modulus);
    return Uint256{scaled};
  };
  return {pi, {over_r(pi.a - pi.b), over_r(pi.b)}};
}

// Rounding both parts of the quotient leaves a remainder of magnitude below 0.87 sqrt(r).
Eisenstein remainder_by_pi(const EisensteinPrime& prime, const Element& scalar) {
  const auto rounded = [&](const Uint256& factor) {
    return Uint256{((Wide{scalar} * factor >> (quotient_bits - 1)) + 1) >> 1};
  };
  const auto& [u, v] = prime.pi;
  const Uint256 first = rounded(prime.quotient.a), second = rounded(prime.quotient.b);
  return {scalar - first * u - second * v, second * (u - v) - first * v};
}

unsigned parities(const Eisenstein& k, unsigned bit) {
  return unsigned{k.a.bit(bit)} | unsigned{k.b.bit(bit)} << 1;
}

// The parities of k fix a digit but for its sign, and the sign decides the next parities. So each sign is
// chosen to make the next digit zero, or for the first `regular` digits to keep it from being zero. A step
// takes |k| to at most (|k| + 1) / 2, so 129 steps take any |k| < 2^128.5 to a unit or to zero. The shifts
// need not extend the sign, since what they bring in at the top never gets as far as the parities.
Digits digits_of(Eisenstein k, size_t regular) {
  Digits digits;
  for (size_t i = 0; i < digits.size(); ++i) {
    const unsigned unit = parities(k, 0), next = parities(k, 1);
    const unsigned negative = unsigned{unit != 0} & unsigned{next == (i < regular ? 0 : unit)};
    digits[i] = static_cast<Digit>(unit | negative << 2);
    k = {(k.a >> 1) + (negative & unit), (k.b >> 1) + (negative & unit >> 1)};
  }
  return digits;
}

template <class F>
Xyzz<F> multiple_by_digits(const Digits& digits, const Point& point) {
  const UnitMultiples<F> multiples(point.typed<Affine<F>>());
  Xyzz<F> sum;
  for (size_t i = digits.size(); i-- > 0;) sum = sum.doubled() + multiples[digits[i]];
  return sum;
}

}  // namespace

const EisensteinPrime& prime_of(FieldId curve) {
  return *with_curve(curve, []<class F>(F) {
    static const EisensteinPrime prime = make_prime(F::curve);
    return &prime;
  });
}

Uint384 cube_root_of_one(const Group& group) {
  return with_group(group, [&]<class F>(F) {
    using Base = Fq<F::group.curve>;
    typename Base::Word third = Base::q;
    third.divide(3);
    Base beta = Base::one();
    for (uint64_t base = 2; beta == Base::one(); ++base) beta = power(Base::from(base), third);
    const auto g = Point::generator(group).typed<Affine<F>>();
    const auto& [u, v] = prime_of(group.curve).pi;
    const bool is_right = (multiple(g, u) + multiple(Affine<F>{g.x * beta, g.y}, v)).is_infinity();
    return Uint384{(is_right ? beta : beta.squared()).value()};
  });
}

// An even remainder would open with a zero, so pi is added to it. That leaves |k| < 1.87 sqrt(r) < 2^128.4.
Digits regular_digits(FieldId curve, const Element& scalar) {
  const EisensteinPrime& prime = prime_of(curve);
  const Eisenstein k = remainder_by_pi(prime, scalar), other{k.a + prime.pi.a, k.b + prime.pi.b};
  return digits_of(masked_choice(parities(k, 0) == 0, other, k), most_digits_mod_pi - 1);
}

Digits digits_of_pi(FieldId curve) { return digits_of(prime_of(curve).pi, 0); }

bool is_killed_by_pi(const Point& point) {
  return with_group(point.group(), [&]<class F>(F) {
    return multiple_by_digits<F>(digits_of_pi(F::curve.id), point).is_infinity();
  });
}

Point secret_multiple(const Element& scalar, const Point& point) {
  return with_group(point.group(), [&]<class F>(F) {
    return Point::of(multiple_by_digits<F>(regular_digits(F::curve.id, scalar), point).affine());
  });
}

}  // namespace zkgpu
