// Miller's loop for the optimal ate pairing (F. Vercauteren, "Optimal pairings",
// https://eprint.iacr.org/2008/096). The pairing e(P, Q) is its value to the power (q^12 - 1) / r.
//
// T runs through the multiples of Q that double-and-add makes, up to 6z + 2 on a BN curve and |z| on a BLS12
// one. Each step multiplies f by the line through the points that it adds, evaluated at P. The lines depend
// on Q alone, so those of a key's points are made once.
#pragma once

#include <span>
#include <vector>

#include "engine/curves/fq12.hpp"
#include "engine/curves/group_law.hpp"

namespace zkgpu {

// Returns the digits -1, 0 and 1 of a number's non-adjacent form, from the top down, without the leading 1.
inline std::vector<int> digits_after_first(Uint256 number) {
  std::vector<int> digits;
  for (; number != 1; number = number >> 1) {
    digits.insert(digits.begin(), !number.bit(0) ? 0 : number.bit(1) ? -1 : 1);
    if (digits.front() < 0) number = number + 1;
  }
  return digits;
}

inline std::vector<int> miller_digits(const Curve& curve) {
  const Uint256 z = curve.z;
  return digits_after_first(curve.family == CurveFamily::bn ? 6 * z + 2 : z);
}

// The line of_y y + of_x x + constant on the twist. A factor in Fq2 does not change the pairing.
template <FieldId Id>
struct Line {
  Fq2<Id> of_y, of_x, constant;

  // Returns f times the line's value at P. Which powers of w its three terms have depends on the twist.
  [[nodiscard]] Fq12<Id> times(const Fq12<Id>& f, const Affine<Fq<Id>>& p) const {
    const Fq2<Id> y = of_y * p.y, x = of_x * p.x;
    const Fq6<Id> sum = f.even + f.odd;
    if constexpr (curve_of(Id).family == CurveFamily::bn) {  // y + x w + constant w^3
      return Fq12<Id>::from_products(f.even * y, f.odd.times_linear(x, constant),
                                     sum.times_linear(y + x, constant));
    } else {  // constant + x w^2 + y w^3
      return Fq12<Id>::from_products(f.even.times_linear(constant, x), (f.odd * y).times_v(),
                                     sum.times_linear(constant, x + y));
    }
  }
};

// The point (x / z, y / z) of the twist. Each step returns its line, by the formulas of C. Costello, T. Lange
// and M. Naehrig, https://eprint.iacr.org/2009/615.
template <FieldId Id>
struct MillerPoint {
  using F2 = Fq2<Id>;

  F2 x, y, z = F2::one();

  Line<Id> double_itself() {
    static const F2 thrice_b = times<3>(F2::curve_constant());
    const F2 yy = y.squared(), zz = z.squared(), twice_yz = (y + z).squared() - yy - zz;
    const F2 e = thrice_b * zz, f = times<3>(e);
    const Line<Id> tangent{-twice_yz, times<3>(x.squared()), e - yy};
    *this = {times<2>(x * y * (yy - f)), (yy + f).squared() - times<12>(e.squared()),
             times<4>(yy * twice_yz)};
    return tangent;
  }

  Line<Id> add(const Affine<F2>& q) {
    const F2 rise = y - q.y * z, run = x - q.x * z, square = run.squared(), cube = run * square;
    const F2 g = x * square, h = cube + z * rise.squared() - g - g;
    *this = {run * h, rise * (g - h) - cube * y, z * cube};
    return {run, -rise, rise * q.x - run * q.y};
  }
};

// Returns the lines of Q in the order of the loop, or none for infinity. Q must lie in the subgroup, where T
// never meets Q or infinity.
template <FieldId Id>
std::vector<Line<Id>> lines_of(const Affine<Fq2<Id>>& q) {
  std::vector<Line<Id>> lines;
  if (q.is_infinity()) return lines;
  MillerPoint<Id> t{q.x, q.y};
  for (const int digit : miller_digits(curve_of(Id))) {
    lines.push_back(t.double_itself());
    if (digit != 0) lines.push_back(t.add(digit > 0 ? q : -q));
  }
  if (curve_of(Id).family == CurveFamily::bn) {
    // psi is the Frobenius map, carried over to the twist.
    const auto psi = [](const Affine<Fq2<Id>>& s) {
      return Affine<Fq2<Id>>{s.x.conjugate() * Fq12<Id>::gamma(2), s.y.conjugate() * Fq12<Id>::gamma(3)};
    };
    lines.push_back(t.add(psi(q)));
    lines.push_back(t.add(-psi(psi(q))));
  }
  return lines;
}

template <FieldId Id>
struct MillerInput {
  Affine<Fq<Id>> p;
  std::span<const Line<Id>> lines;  // of Q
};

// Returns the product of the inputs' loops, which share their squarings.
template <FieldId Id>
Fq12<Id> miller_loop(const std::vector<MillerInput<Id>>& inputs) {
  Fq12<Id> f = Fq12<Id>::one();
  size_t step = 0;
  const auto take_lines = [&](size_t count) {
    for (const size_t end = step + count; step < end; ++step) {
      for (const auto& [p, lines] : inputs) {
        if (!p.is_infinity() && !lines.empty()) f = lines[step].times(f, p);
      }
    }
  };
  for (const int digit : miller_digits(curve_of(Id))) {
    f = f.squared();
    take_lines(digit == 0 ? 1 : 2);
  }
  if (curve_of(Id).family == CurveFamily::bls12) return f.conjugate();  // as z is negative
  take_lines(2);
  return f;
}

}  // namespace zkgpu
