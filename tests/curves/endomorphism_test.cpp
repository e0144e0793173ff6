#include "engine/curves/endomorphism.hpp"

#include <gtest/gtest.h>

#include "tests/points.hpp"

namespace zkgpu {
namespace {

struct Integers {
  mpz_class a, b;
};

Integers value_of(const Digits& digits) {
  Integers sum;
  for (size_t i = digits.size(); i-- > 0;) {
    const int sign = digits[i] > 3 ? -1 : 1;
    sum = {2 * sum.a + sign * (digits[i] & 1), 2 * sum.b + sign * (digits[i] >> 1 & 1)};
  }
  return sum;
}

TEST(Endomorphism, TheDigitsOfPiHaveTheNormR) {
  for (const Curve& curve : curves) {
    const auto [a, b] = value_of(digits_of_pi(curve.id));
    EXPECT_EQ(a * a - a * b + b * b, integer(field_of(curve.id).modulus));
  }
}

// As u + v w is 0 mod pi, a + b w stands for the scalar k just where v (a - k) = u b mod r.
TEST(Endomorphism, RegularDigitsHaveNoZeroAndStandForTheirScalar) {
  for (const Curve& curve : curves) {
    const auto [u, v] = value_of(digits_of_pi(curve.id));
    for (const Matrix& scalars : {awkward_scalars(curve.id), random_matrix({curve.id, 2000}, 1)}) {
      for (const Element& scalar : elements_of(scalars)) {
        const Digits digits = regular_digits(curve.id, scalar);
        const auto [a, b] = value_of(digits);
        ASSERT_EQ((v * (a - integer(scalar)) - u * b) % integer(field_of(curve.id).modulus), 0) << scalar;
        ASSERT_TRUE(std::ranges::none_of(digits, [](Digit digit) { return digit % 4 == 0; })) << scalar;
      }
    }
  }
}

TEST(Endomorphism, SecretMultiplesAreThoseOfTheTextbook) {
  for (const Group& group : every_group) {
    const Matrix point = awkward_points(group, 1);
    for (const Element& scalar :
         {Element{0}, Element{1}, field_of(group.curve).negate(1), random_matrix({group.curve}, 2).get(0)})
      EXPECT_EQ(secret_multiple(scalar, point.point(0)), Textbook(group).sum({scalar}, point))
          << group << scalar;
  }
}

}  // namespace
}  // namespace zkgpu
