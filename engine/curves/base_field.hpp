// Fq and Fq2, in which points have their coordinates. A value's bytes are its Montgomery form, as in a .zkey.
#pragma once

#include "engine/curves/curve.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {

template <class F, size_t Words>
F power(const F& base, const Uint<Words>& exponent) {
  F result = F::one();
  for (unsigned i = exponent.bit_width(); i-- > 0;) {
    result = result.squared();
    if (exponent.bit(i)) result = result * base;
  }
  return result;
}

// Returns a small multiple, by additions alone.
template <uint64_t Factor, class F>
F times(const F& value) {
  if constexpr (Factor == 1) {
    return value;
  } else {
    const F half = times<Factor / 2>(value);
    return Factor % 2 == 0 ? half + half : half + half + value;
  }
}

template <FieldId Id>
struct Fq {
  static constexpr const Curve& curve = curve_of(Id);
  static constexpr Group group = g1(Id);
  using Word = Uint<curve.coordinate_bytes / 8>;
  static constexpr Word q{curve.modulus};

  Word residue{};

  // Returns value mod q, for a value of any size that fits a Word.
  static Fq from(const Word& value) { return Fq{value} * Fq{r_squared}; }
  static Fq one() { return {r}; }
  // Returns the b of y^2 = x^3 + b, for the curve over this field.
  static Fq curve_constant() { return from(curve.b); }
  [[nodiscard]] Word value() const { return (*this * Fq{1}).residue; }

  // The default would call memcmp, which takes an eighth of the time of adding points.
  friend bool operator==(const Fq& a, const Fq& b) {
    uint64_t difference = 0;
    for (size_t i = 0; i < a.residue.words.size(); ++i) difference |= a.residue.words[i] ^ b.residue.words[i];
    return difference == 0;
  }
  [[gnu::noinline]] friend Fq operator+(const Fq& a, const Fq& b) {
    return {montgomery::subtract(a.residue + b.residue, q, q)};
  }
  [[gnu::noinline]] friend Fq operator-(const Fq& a, const Fq& b) {
    return {montgomery::subtract(a.residue, b.residue, q)};
  }
  [[gnu::noinline, gnu::flatten]] friend Fq operator*(const Fq& a, const Fq& b) {
    return {montgomery::multiply(a.residue, b.residue, q, q_inverse)};
  }
  Fq operator-() const { return Fq{} - *this; }
  [[nodiscard]] Fq squared() const { return *this * *this; }
  [[nodiscard]] Fq inverse() const { return power(*this, q - 2); }

 private:
  static constexpr uint64_t q_inverse = montgomery::word_inverse(q.words[0]);
  static constexpr Word r = montgomery::power_of_two(8 * sizeof(Word), q);
  static constexpr Word r_squared = montgomery::power_of_two(16 * sizeof(Word), q);
};

// c0 + c1 u, where u^2 = -1.
template <FieldId Id>
struct Fq2 {
  static constexpr const Curve& curve = curve_of(Id);
  static constexpr Group group = g2(Id);

  Fq<Id> c0{}, c1{};

  static Fq2 one() { return {Fq<Id>::one()}; }
  static Fq2 xi() { return {Fq<Id>::from(curve.xi_real), Fq<Id>::one()}; }
  static Fq2 curve_constant() {
    return (curve.family == CurveFamily::bn ? xi().inverse() : xi()) * Fq<Id>::curve_constant();
  }

  friend bool operator==(const Fq2&, const Fq2&) = default;
  friend Fq2 operator+(const Fq2& a, const Fq2& b) { return {a.c0 + b.c0, a.c1 + b.c1}; }
  friend Fq2 operator-(const Fq2& a, const Fq2& b) { return {a.c0 - b.c0, a.c1 - b.c1}; }
  friend Fq2 operator*(const Fq2& a, const Fq<Id>& b) { return {a.c0 * b, a.c1 * b}; }
  friend Fq2 operator*(const Fq2& a, const Fq2& b) {
    const Fq<Id> low = a.c0 * b.c0, high = a.c1 * b.c1;
    return {low - high, (a.c0 + a.c1) * (b.c0 + b.c1) - low - high};
  }
  Fq2 operator-() const { return {-c0, -c1}; }
  [[nodiscard]] Fq2 squared() const { return {(c0 + c1) * (c0 - c1), (c0 + c0) * c1}; }
  [[nodiscard]] Fq2 times_xi() const {
    return {times<curve.xi_real>(c0) - c1, times<curve.xi_real>(c1) + c0};
  }
  [[nodiscard]] Fq2 conjugate() const { return {c0, -c1}; }
  [[nodiscard]] Fq2 inverse() const { return conjugate() * (c0.squared() + c1.squared()).inverse(); }
};

// with_curve and with_group call `action` with the zero of the field of the coordinates:
// with_group(group, [&]<class F>(F) { ... }).
decltype(auto) with_curve(FieldId curve, const auto& action) {
  return with_constant_id<curves>(curve_of(curve).id, [&]<class Id>(Id) { return action(Fq<Id::value>{}); });
}

decltype(auto) with_group(const Group& group, const auto& action) {
  return with_curve(group.curve, [&]<FieldId Id>(Fq<Id> zero) {
    return group.degree == 1 ? action(zero) : action(Fq2<Id>{});
  });
}

}  // namespace zkgpu
