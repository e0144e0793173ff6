// Multiples, the test for the subgroup, sparse sums and the NTT over points.
#include "tests/points.hpp"
#include "engine/runner/split.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

constexpr Group fastest = g1(FieldId::bn254);

std::vector<Element> numbers_by(uint64_t count, uint64_t (*number_of)(uint64_t)) {
  std::vector<Element> numbers;
  for (uint64_t i = 0; i < count; ++i) numbers.emplace_back(number_of(i));
  return numbers;
}

class InEachGroup : public testing::TestWithParam<Group> {
 protected:
  const Group& group = GetParam();
  const Matrix scalars = awkward_scalars(group.curve), points = awkward_points(group, scalars.shape().rows);
};

TEST_P(InEachGroup, MultiplesMatchForAwkwardScalarsAndPoints) {
  EXPECT_TRUE(matches_reference_on(MultiplesSpec{}, {scalars, points}));
  EXPECT_TRUE(matches_reference_on(MultiplesSpec{}, {scalars.row_range(0, 1), points.row_range(0, 8)}));
  EXPECT_TRUE(matches_reference_on(MultiplesSpec{}, {scalars.row_range(0, 8), points.row_range(0, 1)}));
}

TEST_P(InEachGroup, TheFirstPointOutsideTheSubgroupIsFound) {
  EXPECT_EQ(run(backend(), SubgroupCheckSpec{}, {points.row_range(0, 16)}).found, std::nullopt);
  if (group.is_whole_curve()) return;
  std::vector strangers{point_outside(group), field_of(group.curve).modulus * point_outside(group)};
  if (group == point_of_order_three().group())
    strangers.insert(strangers.end(), {point_of_order_three(), points.point(0) + point_of_order_three()});
  for (const Point& stranger : strangers)
    EXPECT_EQ(
        run(backend(), SubgroupCheckSpec{}, {list_of({points.point(0), Point(group), stranger, stranger})})
            .found,
        2);
}

// Sum 3 has no term, and the terms of sum 4 are out of range. With one point, equal and opposite terms meet.
TEST_P(InEachGroup, SparseSumsMatch) {
  const Matrix numbers =
      sum_numbers(numbers_by(points.shape().rows, [](uint64_t i) { return i / 2 * (i / 2) % 7; }));
  for (const Matrix& list : {points, list_of(std::vector(points.shape().rows, points.point(0)))})
    EXPECT_TRUE(matches_reference_on(SparseSumSpec{4}, {scalars, list, numbers}));
}

TEST_P(InEachGroup, TransformsMatch) {
  for (const Matrix& list : {points.row_range(4, 8), list_of(std::vector(4, points.point(0)))})
    EXPECT_TRUE(
        matches_reference_on(point_ntt_spec({.direction = Direction::inverse}, list.shape()), {list}));
}

INSTANTIATE_TEST_SUITE_P(, InEachGroup, testing::ValuesIn(every_group));

TEST(PointNtt, MatchesInEachOrderAndDirection) {
  for (const uint64_t rows : {1, 2, 16}) {
    const Matrix points = awkward_points(fastest, rows);
    for (unsigned choice = 0; choice < 8; ++choice) {
      const NttRequest request{.direction = static_cast<Direction>(choice & 1),
                               .in_order = static_cast<Order>(choice >> 1 & 1),
                               .out_order = static_cast<Order>(choice >> 2)};
      EXPECT_TRUE(matches_reference_on(point_ntt_spec(request, points.shape()), {points}))
          << rows << " " << choice;
    }
  }
}

// With tiny slabs a plan holds 16 tasks at a time.
TEST(PointKernels, TakeLongListsInTurnsWithinTheMemoryThatTheyAnnounce) {
  const Matrix scalars = awkward_scalars(fastest.curve),
               points = awkward_points(fastest, scalars.shape().rows);
  const Matrix numbers = sum_numbers(numbers_by(points.shape().rows, [](uint64_t i) { return i % 40; }));
  Matrix damaged = awkward_points(fastest, 40);
  damaged.set_point(37, point_at(fastest, {1, 3}));
  const std::vector<std::pair<Spec, std::vector<Matrix>>> cases{
      {MultiplesSpec{}, {scalars, points}},
      {SubgroupCheckSpec{}, {damaged}},
      {SparseSumSpec{40}, {scalars, points, numbers}},
      {point_ntt_spec({.direction = Direction::inverse}, points.shape().with_rows(32)),
       {points.row_range(0, 32)}}};
  uint64_t most_bytes = 0;
  for (const auto& [spec, operands] : cases) {
    Problem problem{spec, {}};
    for (const Matrix& operand : operands) problem.operands.push_back(operand.shape());
    most_bytes = std::max(most_bytes, bytes_needed(backend(Rig::tiny_slabs), problem));
  }
  vulkan::Options options = options_for(Rig::tiny_slabs);
  options.max_memory = most_bytes;
  kernels::VulkanBackend device = open_backend(options);
  for (const auto& [spec, operands] : cases)
    EXPECT_TRUE(matches_reference_on(spec, operands, device)) << spec.index();
  EXPECT_EQ(run(device, SubgroupCheckSpec{}, {damaged}).found, 37);
}

// One invocation for the one sum would pass lavapipe's limit of 65,535 turns of a loop.
TEST(SparseSum, TakesASumOfAnyLength) {
  constexpr uint64_t count = 70'000;
  Matrix points(Shape{fastest, count});
  fill_progression(Point::generator(fastest), Point::generator(fastest), points.writable_bytes());
  const Matrix ones = matrix_of({fastest.curve, count}, std::vector<Element>(count, 1));
  const Answer sums =
      run(backend(), SparseSumSpec{2}, {ones, points, sum_numbers(std::vector<Element>(count, 1))});
  EXPECT_TRUE(*sums.result ==
              list_of({Point(fastest), Element{count * (count + 1) / 2} * Point::generator(fastest)}));
}

}  // namespace
}  // namespace zkgpu::harness
