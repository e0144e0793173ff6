// Points whose field is known at compile time, for bulk work. The formulas are madd-2008-s, add-2008-s and
// dbl-2008-s-1 of the Explicit-Formulas Database, https://hyperelliptic.org/EFD/g1p/auto-shortw-xyzz.html.
#pragma once

#include "engine/curves/base_field.hpp"

namespace zkgpu {

// No point has y = 0, since each curve's order is odd. So zeros can stand for infinity.
template <class F>
struct Affine {
  F x{}, y{};

  [[nodiscard]] bool is_infinity() const { return y == F{}; }
  Affine operator-() const { return {x, -y}; }
};

// The point (x / zz, y / zzz), where zz^3 = zzz^2, or infinity where zz = 0.
template <class F>
struct Xyzz {
  F x{}, y{}, zz{}, zzz{};

  [[nodiscard]] bool is_infinity() const { return zz == F{}; }

  [[nodiscard]] Affine<F> affine() const { return affine_given(zzz.inverse()); }
  [[nodiscard]] Affine<F> affine_given(const F& zzz_inverse) const {
    if (is_infinity()) return {};
    return {x * (zz * zzz_inverse).squared(), y * zzz_inverse};
  }

  [[nodiscard]] Xyzz doubled() const {
    if (is_infinity()) return {};
    const F u = y + y, v = u.squared(), w = u * v, s = x * v, xx = x.squared(), m = xx + xx + xx;
    const F new_x = m.squared() - s - s;
    return {new_x, m * (s - new_x) - w * y, v * zz, w * zzz};
  }

  friend Xyzz operator+(const Xyzz& a, const Affine<F>& b) {
    if (b.is_infinity()) return a;
    if (a.is_infinity()) return {b.x, b.y, F::one(), F::one()};
    return a.plus_rescaled(b.x * a.zz, b.y * a.zzz);
  }

  friend Xyzz operator+(const Xyzz& a, const Xyzz& b) {
    if (b.is_infinity()) return a;
    if (a.is_infinity()) return b;
    return Xyzz{a.x * b.zz, a.y * b.zzz, a.zz * b.zz, a.zzz * b.zzz}.plus_rescaled(b.x * a.zz, b.y * a.zzz);
  }

 private:
  // Adds the point (other_x / zz, other_y / zzz), which has this point's denominators.
  [[nodiscard]] Xyzz plus_rescaled(const F& other_x, const F& other_y) const {
    if (other_x == x) return other_y == y ? doubled() : Xyzz{};
    const F p = other_x - x, r = other_y - y, pp = p.squared(), ppp = p * pp, q = x * pp;
    const F new_x = r.squared() - ppp - q - q;
    return {new_x, r * (q - new_x) - y * ppp, zz * pp, zzz * ppp};
  }
};

// Returns scalar * point by double-and-add, which does not run in constant time.
template <class F, size_t Words>
Xyzz<F> multiple(const Affine<F>& point, const Uint<Words>& scalar) {
  Xyzz<F> sum;
  for (unsigned i = scalar.bit_width(); i-- > 0;) {
    sum = sum.doubled();
    if (scalar.bit(i)) sum = sum + point;
  }
  return sum;
}

}  // namespace zkgpu
