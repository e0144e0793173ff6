#include <gtest/gtest.h>

#include "engine/reference/compute.hpp"
#include "tests/points.hpp"

namespace zkgpu {
namespace {

class Points : public testing::TestWithParam<Group> {
 protected:
  Group group = GetParam();
  Point generator = Point::generator(group), infinity{group};
  Textbook textbook{group};
};

TEST_P(Points, TheGeneratorIsOnTheCurveAndHasOrderR) {
  EXPECT_FALSE(find_bad_point(group, generator.bytes(), Form::montgomery));
  EXPECT_EQ(textbook.sum({field_of(group.curve).modulus}, list_of({generator})), infinity);
  EXPECT_TRUE(generator.is_in_subgroup());
}

TEST_P(Points, SumsAndMultiplesAreTheTextbooks) {
  const Point p = textbook.sum({12345}, list_of({generator}));
  for (const Point& a : {p, -p, generator, infinity}) {
    for (const Point& b : {p, generator, infinity}) EXPECT_EQ(a + b, textbook.sum({1, 1}, list_of({a, b})));
  }
  EXPECT_EQ(p + -p, infinity);
  for (const Element& scalar : boundary_values(field_of(group.curve)))
    EXPECT_EQ(scalar * p, textbook.sum({scalar}, list_of({p})));
}

TEST_P(Points, AProgressionMayPassThroughInfinity) {
  Matrix points(Shape{group, 5000});
  fill_progression(-(Element{3} * generator), generator, points.writable_bytes());
  EXPECT_EQ(points.point(2), -generator);
  EXPECT_EQ(points.point(3), infinity);
  for (const uint64_t i : {4, 5, 2047, 2048, 4999})
    EXPECT_EQ(points.point(i), textbook.sum({i - 3}, list_of({generator})));
}

TEST_P(Points, TheFirstBadPointIsFound) {
  Matrix points = list_of(std::vector(3000, generator));
  points.set_point(1, infinity);
  const auto fault = [&] {
    const BadPoint bad = find_bad_point(group, points.bytes(), Form::montgomery).value_or(BadPoint{});
    return std::pair(bad.index, bad.fault);
  };
  EXPECT_EQ(fault().second, "");
  points.row_range(2999, 1).writable_bytes().front() ^= std::byte{1};
  EXPECT_EQ(fault(), std::pair(uint64_t{2999}, off_the_curve));
  // This is infinity again, but for its range.
  const Curve& curve = curve_of(group.curve);
  std::memcpy(points.row_range(1, 1).writable_bytes().data(), &curve.modulus, curve.coordinate_bytes);
  EXPECT_EQ(fault(), std::pair(uint64_t{1}, coordinate_out_of_range));
}

TEST_P(Points, TheReferencesSumsAreTheTextbooks) {
  for (const uint64_t count : {1, 40}) {
    for (const auto& [name, scalars, points] : awkward_sums(group, count))
      EXPECT_EQ(reference::msm(scalars, points).point(0), textbook.sum(elements_of(scalars), points)) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(, Points, testing::ValuesIn(every_group));

TEST(Subgroup, APointOnTheCurveMayLieOutsideIt) {
  const Point point = point_of_order_three();
  EXPECT_FALSE(find_bad_point(point.group(), point.bytes(), Form::montgomery));
  EXPECT_TRUE((Element{3} * point).is_infinity());
  EXPECT_FALSE(point.is_infinity() || point.is_in_subgroup());
}

}  // namespace
}  // namespace zkgpu
