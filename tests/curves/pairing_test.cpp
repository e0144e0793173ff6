#include "engine/curves/pairing.hpp"

#include <gtest/gtest.h>

#include "engine/curves/final_power.hpp"
#include "engine/math/stored_word.hpp"
#include "tests/points.hpp"

namespace zkgpu {
namespace {

template <FieldId Id>
Fq12<Id> loop_of(const Element& a, const Element& b) {
  const auto lines = lines_of((b * Point::generator(g2(Id))).template typed<Affine<Fq2<Id>>>());
  return miller_loop<Id>({{(a * Point::generator(g1(Id))).template typed<Affine<Fq<Id>>>(), lines}});
}

// The definition, with the whole of its exponent.
template <FieldId Id>
Fq12<Id> pairing(const Element& a, const Element& b) {
  const Fq12<Id> f = loop_of<Id>(a, b);
  mpz_class exponent;
  mpz_pow_ui(exponent.get_mpz_t(), integer(curve_of(Id).modulus).get_mpz_t(), 12);
  exponent = (exponent - 1) / integer(field_of(Id).modulus);
  return power(f, Uint<72>::from_decimal(exponent.get_str()));
}

// snarkjs 0.7.6 and @noble/curves 2.5.1 give the powers 2z (6z^2 + 3z + 1) and 3 of these two pairings.
TEST(Pairing, OfTheGeneratorsHasItsKnownValue) {
  EXPECT_EQ(to_string(pairing<FieldId::bn254>(1, 1).even.c0.c0.value()),
            "8493334370784016972005089913588211327688223499729897951716206968320726508021");
  EXPECT_TRUE(pairing<FieldId::bls12_381>(1, 1).even.c0.c0.value() ==
              Uint384::from_hex("11619b45f61edfe3b47a15fac19442526ff489dcda25e591"
                                "21d9931438907dfd448299a87dde3a649bdba96e84d54558"));
}

TEST(Pairing, TheShortFinalPowerIsAFixedPowerOfTheDefinition) {
  const Uint256 z = curve_of(FieldId::bn254).z;
  EXPECT_TRUE(final_power(loop_of<FieldId::bn254>(5, 7)) ==
              power(pairing<FieldId::bn254>(5, 7), 2 * z * (6 * z * z + 3 * z + 1)));
  EXPECT_TRUE(final_power(loop_of<FieldId::bls12_381>(5, 7)) ==
              power(pairing<FieldId::bls12_381>(5, 7), Element{3}));
}

TEST(Pairing, APreparedTestHoldsJustWhereTheExponentsCancel) {
  for (const Curve& curve : curves) {
    const Point p = Point::generator(g1(curve.id)), q = Point::generator(g2(curve.id));
    const PairingTest holds = prepare_pairings({2 * p, 3 * q}, std::array{5 * q, 7 * q});
    EXPECT_TRUE(holds({-(6 * p), 5 * q}, std::array{2 * p, 2 * p}));
    EXPECT_TRUE(holds({-p, 13 * q}, std::array{0 * p, p}));
    EXPECT_TRUE(holds({p, 0 * q}, std::array{3 * p, -(3 * p)}));
    EXPECT_FALSE(holds({-(6 * p), 5 * q}, std::array{2 * p, 3 * p}));
    EXPECT_FALSE(holds({0 * p, 0 * q}, std::array{0 * p, 0 * p}));
  }
}

template <FieldId Id>
void expect_bilinear() {
  EXPECT_TRUE(final_power(loop_of<Id>(6, 35)) == power(final_power(loop_of<Id>(1, 1)), Element{210}));
}

TEST(Pairing, IsBilinear) {
  expect_bilinear<FieldId::bn254>();
  expect_bilinear<FieldId::bls12_381>();
}

template <FieldId Id>
void expect_frobenius_to_be_the_power_q() {
  const Fq12<Id> x = loop_of<Id>(2, 3);
  EXPECT_TRUE(x.frobenius() == power(x, curve_of(Id).modulus));
}

TEST(Pairing, FrobeniusIsThePowerQ) {
  expect_frobenius_to_be_the_power_q<FieldId::bn254>();
  expect_frobenius_to_be_the_power_q<FieldId::bls12_381>();
}

TEST(Pairing, ProductsCancelJustWhereTheirExponentsDo) {
  for (const Curve& curve : curves) {
    const Field& field = field_of(curve.id);
    const auto of = [&](const Element& a, const Element& b) {
      return PairingInput{a * Point::generator(g1(curve.id)), b * Point::generator(g2(curve.id))};
    };
    for (uint64_t seed = 0; seed < 4; ++seed) {
      const std::vector<Element> x = elements_of(random_matrix({curve.id, 4}, seed));
      const Element rest = field.negate(field.add(field.multiply(x[0], x[1]), field.multiply(x[2], x[3])));
      EXPECT_TRUE(pairing_product_is_one(std::array{of(x[0], x[1]), of(x[2], x[3]), of(rest, 1)}));
      EXPECT_TRUE(pairing_product_is_one(
          std::array{of(x[0], x[1]), of(x[2], x[3]), of(1, rest), of(0, 5), of(5, 0)}));
      EXPECT_FALSE(
          pairing_product_is_one(std::array{of(x[0], x[1]), of(x[2], x[3]), of(field.add(rest, 1), 1)}));
      EXPECT_FALSE(pairing_product_is_one(std::array{of(x[0], x[1]), of(x[0], x[1])}));
      EXPECT_FALSE(pairing_product_is_one(std::array{of(x[0], x[1])}));
    }
  }
}

}  // namespace
}  // namespace zkgpu
