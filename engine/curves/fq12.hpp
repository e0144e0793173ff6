// Fq12 = Fq6[w] / (w^2 - v), where pairings have their values. So w^6 = xi.
#pragma once

#include "engine/curves/fq6.hpp"

namespace zkgpu {

// even + odd w.
template <FieldId Id>
struct Fq12 {
  using F2 = Fq2<Id>;
  using F6 = Fq6<Id>;

  F6 even{}, odd{};

  static Fq12 one() { return {{F2::one()}}; }

  // Returns a b by Karatsuba's method, given a.even b.even, a.odd b.odd and (a.even + a.odd) (b.even +
  // b.odd).
  static Fq12 from_products(const F6& of_evens, const F6& of_odds, const F6& of_sums) {
    return {of_evens + of_odds.times_v(), of_sums - of_evens - of_odds};
  }

  friend bool operator==(const Fq12&, const Fq12&) = default;
  friend Fq12 operator*(const Fq12& a, const Fq12& b) {
    return from_products(a.even * b.even, a.odd * b.odd, (a.even + a.odd) * (b.even + b.odd));
  }

  [[nodiscard]] Fq12 squared() const {
    const F6 cross = even * odd;
    return {(even + odd) * (even + odd.times_v()) - cross - cross.times_v(), cross + cross};
  }

  // The conjugate of x equals x^(q^6).
  [[nodiscard]] Fq12 conjugate() const { return {even, -odd}; }

  [[nodiscard]] Fq12 inverse() const {
    const F6 factor = (even * even - (odd * odd).times_v()).inverse();
    return {even * factor, -(odd * factor)};
  }

  // Returns w^(i (q - 1)), for i < 6.
  static const F2& gamma(size_t i) {
    static const std::array<F2, 6> powers = [] {
      Uint384 sixth = curve_of(Id).modulus - 1;
      sixth.divide(6);
      std::array<F2, 6> all{F2::one(), power(F2::xi(), sixth)};
      for (size_t k = 2; k < all.size(); ++k) all[k] = all[k - 1] * all[1];
      return all;
    }();
    return powers[i];
  }

  // Returns x^q.
  [[nodiscard]] Fq12 frobenius() const {
    const auto image = [](const F2& coefficient, size_t i) { return coefficient.conjugate() * gamma(i); };
    return {{even.c0.conjugate(), image(even.c1, 2), image(even.c2, 4)},
            {image(odd.c0, 1), image(odd.c1, 3), image(odd.c2, 5)}};
  }

  // Returns x^2, for an x whose order divides q^4 - q^2 + 1. With s = w^3 and x = A + B w + C w^2 over
  // Fq2[s], and with a prime for the map s -> -s, that is
  //
  //   (3 A^2 - 2 A') + (3 s C^2 + 2 B') w + (3 B^2 - 2 C') w^2
  //
  // See R. Granger and M. Scott, https://eprint.iacr.org/2009/565, section 3.2.
  [[nodiscard]] Fq12 cyclotomic_squared() const {
    const auto square = [](const F2& x, const F2& y) {
      const F2 xx = x.squared(), yy = y.squared();
      return std::pair{xx + yy.times_xi(), (x + y).squared() - xx - yy};
    };
    const auto less_twice = [](const F2& x, const F2& y) { return times<2>(x - y) + x; };
    const auto plus_twice = [](const F2& x, const F2& y) { return times<2>(x + y) + x; };
    const auto [a0, a1] = square(even.c0, odd.c1);
    const auto [b0, b1] = square(odd.c0, even.c2);
    const auto [c0, c1] = square(even.c1, odd.c2);
    return {{less_twice(a0, even.c0), less_twice(b0, even.c1), less_twice(c0, even.c2)},
            {plus_twice(c1.times_xi(), odd.c0), plus_twice(a1, odd.c1), plus_twice(b1, odd.c2)}};
  }
};

}  // namespace zkgpu
