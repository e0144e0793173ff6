// Miller's loop for the optimal ate pairing (F. Vercauteren, "Optimal pairings",
// https://eprint.iacr.org/2008/096), in affine coordinates. The pairing e(P, Q) is its value to the power
// (q^12 - 1) / r.
//
// T runs through the multiples of Q that double-and-add makes, up to 6z + 2 on a BN curve and |z| on a BLS12
// one. Each step multiplies f by the line through the points that it adds, evaluated at P.
#pragma once

#include "engine/curves/fq12.hpp"
#include "engine/curves/group_law.hpp"

namespace zkgpu {

// Q must lie in the subgroup, where no slope has the denominator 0.
template <FieldId Id>
Fq12<Id> miller_loop(const Affine<Fq<Id>>& p, const Affine<Fq2<Id>>& q) {
  using F2 = Fq2<Id>;
  constexpr bool is_bn = F2::curve.family == CurveFamily::bn;
  Fq12<Id> f = Fq12<Id>::one();
  if (p.is_infinity() || q.is_infinity()) return f;

  Affine<F2> t = q;
  const auto add_to_t = [&](Affine<F2> s) {
    const F2 xx = t.x.squared();
    const F2 slope =
        s.x == t.x ? (xx + xx + xx) * (t.y + t.y).inverse() : (s.y - t.y) * (s.x - t.x).inverse();
    const F2 offset = slope * t.x - t.y, y{p.y}, x = -(slope * p.x);
    f = f * (is_bn ? Fq12<Id>{{y, x, {}, offset}} : Fq12<Id>{{offset, {}, x, y}});
    t.x = slope.squared() - t.x - s.x;
    t.y = offset - slope * t.x;
  };

  Uint256 count = F2::curve.z;
  if (is_bn) count.multiply_add(6, 2);
  for (unsigned i = count.bit_width() - 1; i-- > 0;) {
    f = f.squared();
    add_to_t(t);
    if (count.bit(i)) add_to_t(q);
  }
  if (!is_bn) return f.conjugate();  // as z is negative

  // psi is the Frobenius map, carried over to the twist.
  const F2& gamma = Fq12<Id>::gamma();
  const auto psi = [&](const Affine<F2>& s) {
    return Affine<F2>{s.x.conjugate() * gamma.squared(), s.y.conjugate() * gamma.squared() * gamma};
  };
  const Affine<F2> twice = psi(psi(q));
  add_to_t(psi(q));
  add_to_t({twice.x, -twice.y});
  return f;
}

}  // namespace zkgpu
