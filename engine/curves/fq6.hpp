// Fq6 = Fq2[v] / (v^3 - xi), the middle of the tower in which pairings have their values. The formulas are
// those of section 4 of A. Devegili and others, "Multiplication and squaring on pairing-friendly fields",
// https://eprint.iacr.org/2006/471.
#pragma once

#include "engine/curves/base_field.hpp"

namespace zkgpu {

// c0 + c1 v + c2 v^2.
template <FieldId Id>
struct Fq6 {
  using F2 = Fq2<Id>;

  F2 c0{}, c1{}, c2{};

  friend bool operator==(const Fq6&, const Fq6&) = default;
  friend Fq6 operator+(const Fq6& a, const Fq6& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
  friend Fq6 operator-(const Fq6& a, const Fq6& b) { return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2}; }
  friend Fq6 operator*(const Fq6& a, const F2& b) { return {a.c0 * b, a.c1 * b, a.c2 * b}; }
  // Karatsuba's method takes six products.
  friend Fq6 operator*(const Fq6& a, const Fq6& b) {
    const F2 p0 = a.c0 * b.c0, p1 = a.c1 * b.c1, p2 = a.c2 * b.c2;
    return {p0 + ((a.c1 + a.c2) * (b.c1 + b.c2) - p1 - p2).times_xi(),
            (a.c0 + a.c1) * (b.c0 + b.c1) - p0 - p1 + p2.times_xi(),
            (a.c0 + a.c2) * (b.c0 + b.c2) - p0 - p2 + p1};
  }
  Fq6 operator-() const { return Fq6{} - *this; }

  [[nodiscard]] Fq6 times_v() const { return {c2.times_xi(), c0, c1}; }

  // Returns the product with b0 + b1 v, which takes five.
  [[nodiscard]] Fq6 times_linear(const F2& b0, const F2& b1) const {
    const F2 p0 = c0 * b0, p1 = c1 * b1;
    return {p0 + (c2 * b1).times_xi(), (c0 + c1) * (b0 + b1) - p0 - p1, c2 * b0 + p1};
  }

  // The product of x and its adjugate lies in Fq2.
  [[nodiscard]] Fq6 inverse() const {
    const Fq6 adjugate{c0.squared() - (c1 * c2).times_xi(), c2.squared().times_xi() - c0 * c1,
                       c1.squared() - c0 * c2};
    return adjugate * (*this * adjugate).c0.inverse();
  }
};

}  // namespace zkgpu
