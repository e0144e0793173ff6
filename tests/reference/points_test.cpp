// The reference's kernels over points, against their definitions in plain double-and-add.
#include <gtest/gtest.h>

#include "engine/data/region.hpp"
#include "engine/reference/compute.hpp"
#include "tests/points.hpp"

namespace zkgpu {
namespace {

class PointKernels : public testing::TestWithParam<Group> {
 protected:
  const Group& group = GetParam();
  const Matrix scalars = awkward_scalars(group.curve), points = awkward_points(group, scalars.shape().rows);
};

TEST_P(PointKernels, MultiplyEachPointOrOnePointOrByOneScalar) {
  const Matrix each = reference::multiples(scalars, points),
               of_one = reference::multiples(scalars, points.row_range(0, 1));
  const Matrix by_one = reference::multiples(scalars.row_range(0, 1), points.row_range(0, 10));
  for (uint64_t i = 0; i < points.shape().rows; ++i) {
    EXPECT_EQ(each.point(i), scalars.get(i) * points.point(i)) << i;
    EXPECT_EQ(of_one.point(i), scalars.get(i) * points.point(0)) << i;
    if (i < 10) EXPECT_EQ(by_one.point(i), scalars.get(0) * points.point(i)) << i;
  }
}

TEST_P(PointKernels, FindTheFirstPointOutsideTheSubgroup) {
  EXPECT_EQ(reference::first_outside_subgroup(points), std::nullopt);
  if (group.is_whole_curve()) return;
  // The second has no part in the subgroup, and the third differs from a good point by one of order 3.
  std::vector strangers{point_outside(group), field_of(group.curve).modulus * point_outside(group)};
  if (group == point_of_order_three().group()) strangers.push_back(points.point(0) + point_of_order_three());
  for (const Point& stranger : strangers) {
    ASSERT_FALSE(find_bad_point(group, stranger.bytes(), Form::montgomery) ||
                 (field_of(group.curve).modulus * stranger).is_infinity());
    EXPECT_FALSE(stranger.is_in_subgroup());
    const Matrix list = list_of({points.point(0), Point(group), stranger, stranger});
    EXPECT_EQ(reference::first_outside_subgroup(list), 2);
  }
}

TEST_P(PointKernels, AddEachTermToItsOwnSum) {
  std::vector<Element> numbers;
  std::vector expected(6, Point(group));
  for (uint64_t i = 0; i < points.shape().rows; ++i) {
    const uint64_t number = i * i % 7;
    numbers.emplace_back(number);
    expected[number] = expected[number] + scalars.get(i) * points.point(i);
  }
  expected.resize(4);
  EXPECT_TRUE(reference::sparse_sum({4}, std::array{scalars, points, sum_numbers(numbers)}) ==
              list_of(expected));
}

TEST_P(PointKernels, TransformAsTheFieldDoesTheLogarithms) {
  const Matrix generator = list_of({Point::generator(group)});
  for (const uint64_t rows : {1, 2, 8}) {
    const Matrix logarithms = scalars.row_range(4, rows);
    const NttRequest request{
        .direction = rows == 2 ? Direction::forward : Direction::inverse,
        .in_order = group.degree == 1 ? Order::natural : Order::bit_reversed,
        .out_order = group.curve == FieldId::bn254 ? Order::natural : Order::bit_reversed};
    const Matrix input = reference::multiples(logarithms, generator);
    EXPECT_TRUE(
        reference::point_ntt(point_ntt_spec(request, input.shape()), input) ==
        reference::multiples(reference::ntt(ntt_spec(request, logarithms.shape()), logarithms), generator))
        << rows;
  }
}

INSTANTIATE_TEST_SUITE_P(, PointKernels, testing::ValuesIn(every_group));

}  // namespace
}  // namespace zkgpu
