#include <gtest/gtest.h>

#include "engine/data/random.hpp"
#include "engine/math/extension.hpp"
#include "engine/math/prime_field.hpp"
#include "tests/integers.hpp"

namespace zkgpu {
namespace {

TEST(Fields, ArithmeticEqualsGmpAtBoundaryValues) {
  for (const Field& field : fields) {
    SCOPED_TRACE(field.name);
    const std::vector<Element> values = boundary_values(field);
    for (const Element& a : values) {
      EXPECT_EQ(field.negate(a), element(-integer(a), field));
      EXPECT_EQ(element(integer(field.inverse(a)) * integer(a), field), a == 0 ? 0 : 1);
      for (const Element& b : values) {
        const std::vector<Element> expected{element(integer(a) + integer(b), field),
                                            element(integer(a) - integer(b), field),
                                            element(integer(a) * integer(b), field)};
        ASSERT_EQ((std::vector{field.add(a, b), field.add(a, field.negate(b)), field.multiply(a, b)}),
                  expected);
        const std::vector<Element> typed = with_field(field.id, [&]<class F>(F) {
          const F x = F::from(a);
          const F y = F::from(b);
          return std::vector{(x + y).element(), (x - y).element(), (x * y).element()};
        });
        ASSERT_EQ(typed, expected);
      }
    }
  }
}

TEST(Fields, ReduceAnyInteger) {
  for (const Field& field : fields) {
    for (const Uint256& value : {Uint256{0} - 1, field.modulus, field.modulus + field.modulus - 1}) {
      EXPECT_EQ(field.reduce(value), element(integer(value), field));
      EXPECT_EQ(to_string(value), integer(value).get_str());
    }
  }
}

TEST(Fields, LargestRootsAreThoseOfPlonky3ArkworksAndBellman) {
  const std::array<std::string_view, 5> roots{
      "1753635133440165772", "440564289", "1791270792",
      "19103219067921713944291392827692070036145651957329286315305642004821462161904",
      "10238227357739495823651030575849232062558860180284477541189508159991286009131"};
  for (size_t i = 0; i < fields.size(); ++i) {
    EXPECT_EQ(to_string(fields[i].root(fields[i].two_adicity)), roots[i]);
    EXPECT_EQ(mpz_scan1(integer(fields[i].modulus - 1).get_mpz_t(), 0), fields[i].two_adicity);
  }
}

TEST(Extensions, ProductsAreRemaindersOfPolynomials) {
  for (const Extension& extension : extensions) {
    const size_t degree = extension.degree;
    const std::vector<Element> a = elements_of(random_matrix({extension.base, degree}, 2));
    const std::vector<Element> b = elements_of(random_matrix({extension.base, degree}, 3));
    std::vector<mpz_class> product(2 * degree - 1);
    for (size_t i = 0; i < degree; ++i) {
      for (size_t j = 0; j < degree; ++j) product[i + j] += integer(a[i]) * integer(b[j]);
    }
    for (size_t top = product.size() - 1; top >= degree; --top) {
      for (size_t j = 0; j < degree; ++j)
        product[top - degree + j] += product[top] * integer(extension.top[j]);
    }
    std::vector<Element> expected;
    for (size_t i = 0; i < degree; ++i) expected.push_back(element(product[i], field_of(extension.base)));
    EXPECT_EQ(extension.multiply(a, b), expected);
  }
}

TEST(Extensions, InversesMultiplyToOne) {
  for (const Extension& extension : extensions) {
    for (const ExtensionElement& a :
         {elements_of(random_matrix({extension.base, extension.degree}, 2)), extension.of(5)})
      EXPECT_EQ(extension.multiply(a, extension.inverse(a)), extension.of(1));
  }
}

}  // namespace
}  // namespace zkgpu
