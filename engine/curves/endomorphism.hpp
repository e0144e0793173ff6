// Multiples with half the doublings. See R. Gallant, R. Lambert and S. Vanstone, "Faster point multiplication
// on elliptic curves with efficient endomorphisms", CRYPTO 2001.
//
// With beta a cube root of 1 in Fq, the map w: (x, y) -> (beta x, y) satisfies w^2 + w + 1 = 0. So points can
// be multiplied by the Eisenstein integers a + b w, and the six units +-1, +-w and +-w^2 cost next to
// nothing.
//
// The order r of G1 and G2 is the norm of an Eisenstein prime pi. Exactly r points have pi P = 0, and for the
// right beta they are the subgroup. That is a test for the subgroup, and within it a scalar can be taken mod
// pi, which leaves half its length.
#pragma once

#include "engine/curves/group_law.hpp"
#include "engine/curves/point.hpp"

namespace zkgpu {

// a + b w, with both parts in two's complement.
struct Eisenstein {
  Uint256 a, b;
};

// The quotient of a scalar k by pi is (k quotient.a - k quotient.b w) / 2^quotient_bits, up to rounding.
inline constexpr unsigned quotient_bits = 288;

struct EisensteinPrime {
  Eisenstein pi;
  Eisenstein quotient;
};

const EisensteinPrime& prime_of(FieldId curve);
// Returns the canonical value of the group's beta.
Uint384 cube_root_of_one(const Group& group);

// A digit in base 2 is zero or a unit. Bit 0 is its part in 1, bit 1 its part in w, and bit 2 negates both.
using Digit = uint8_t;
inline constexpr size_t most_digits_mod_pi = 130;
// The lowest digit is the first.
using Digits = std::array<Digit, most_digits_mod_pi>;

// Returns digits of a scalar mod pi of which none is zero, so that the work does not tell them apart.
Digits regular_digits(FieldId curve, const Element& scalar);
// Returns the digits of pi itself, with as many zeros as can be had.
Digits digits_of_pi(FieldId curve);

// Returns a or b, with no branch and no address that depends on the choice.
template <class Value>
Value masked_choice(bool first, const Value& a, const Value& b) {
  using Limbs = std::array<uint64_t, sizeof(Value) / sizeof(uint64_t)>;
  uint64_t mask = -uint64_t{first};
  asm("" : "+r"(mask));  // Otherwise the compiler could turn the mask back into a branch.
  const auto one = std::bit_cast<Limbs>(a);
  auto other = std::bit_cast<Limbs>(b);
  for (size_t i = 0; i < other.size(); ++i) other[i] ^= (one[i] ^ other[i]) & mask;
  return std::bit_cast<Value>(other);
}

// A point's multiples by the six units.
template <class F>
class UnitMultiples {
 public:
  explicit UnitMultiples(const Affine<F>& point)
      : x_(point.x), x_of_w_(point.x * beta()), x_of_sum_(-(x_ + x_of_w_)), y_(point.y), minus_y_(-y_) {}

  // Since 1 + w is -w^2, the digit 3 has the opposite y.
  Affine<F> operator[](Digit digit) const {
    if (digit == 0) return {};
    const int unit = digit & 3;
    return {masked_choice(unit == 3, x_of_sum_, masked_choice(unit == 2, x_of_w_, x_)),
            masked_choice((unit == 3) != (digit > 3), minus_y_, y_)};
  }

 private:
  using Base = Fq<F::group.curve>;

  static const Base& beta() {
    static const Base value = Base::from(typename Base::Word{cube_root_of_one(F::group)});
    return value;
  }

  F x_, x_of_w_, x_of_sum_, y_, minus_y_;
};

// Whether pi P = 0, for a point of the curve.
bool is_killed_by_pi(const Point& point);

// Returns scalar * point for a point of the subgroup. Every scalar takes the same doublings and additions.
Point secret_multiple(const Element& scalar, const Point& point);

}  // namespace zkgpu
