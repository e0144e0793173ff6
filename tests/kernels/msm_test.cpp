#include <numeric>

#include "engine/base/bits.hpp"
#include "engine/kernels/msm/bucket_method.hpp"
#include "engine/math/stored_word.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/points.hpp"

namespace zkgpu::harness {
namespace {

constexpr Group cheapest = g1(FieldId::bn254);

class Sums : public testing::TestWithParam<Group> {};

// At 300 points a crowded bucket has pieces in many runs, and is joined in several levels.
TEST_P(Sums, MatchTheReferenceWhereverAwkwardPointsMeet) {
  for (const uint64_t count : {1, 2, 300}) {
    for (const auto& [name, scalars, points] : awkward_sums(GetParam(), count))
      EXPECT_TRUE(matches_reference_on(MsmSpec{}, {scalars, points})) << name << " of " << count;
  }
}

INSTANTIATE_TEST_SUITE_P(, Sums, testing::ValuesIn(every_group));

TEST(Msm, MatchesAtEachSizeAndSoAtEachWindow) {
  for (uint64_t count = 3; count < 20'000; count = 2 * count + 1)
    EXPECT_TRUE(matches_reference(MsmSpec{}, {{cheapest.curve, count}, Shape{cheapest, count}})) << count;
}

// Only millions of points choose these windows, whose sort has larger workgroups.
TEST(Msm, MatchesWithWideWindows) {
  for (const uint32_t bits : {15, 19}) {
    vulkan::Options options = options_for(Rig::native);
    options.test.limits = backend().limits();
    options.test.limits->msm_window_bits = bits;
    kernels::VulkanBackend device = open_backend(options);
    const std::vector<Shape> shapes{{cheapest.curve, 20'000}, Shape{cheapest, 20'000}};
    const kernels::BucketMethod method({}, shapes, device.limits());
    const kernels::BucketMethod::Pass one_point{0, 1, 0, 1};
    ASSERT_EQ(method.buckets_in(one_point), method.digits_in(one_point) * pow2(bits - 1));
    EXPECT_TRUE(matches_reference(MsmSpec{}, shapes, device)) << bits;
  }
}

TEST(Msm, GivesEachBitOfAScalarOneSum) {
  for (const Curve& curve : curves) {
    for (uint64_t rows = 1; rows <= pow2(28); rows *= 2) {
      const kernels::BucketMethod method({}, std::array{Shape{curve.id, rows}, Shape{g1(curve.id), rows}},
                                         {});
      EXPECT_EQ(method.bit_sums_per_column(), field_of(curve.id).modulus.bit_width() + 1) << rows;
    }
  }
}

// For windows of 5 to 8 bits, as here, one of these scalars has the largest digit of each, and one the least.
TEST(Msm, TakesTheExtremeDigitsOfWideAndNarrowWindows) {
  const Field& field = field_of(cheapest.curve);
  std::vector<Element> scalars;
  for (unsigned bit = 0; bit < 254; ++bit) {
    for (const unsigned width : {0U, 4U, 5U, 6U, 7U})
      scalars.push_back(
          field.add(field.power(2, bit), width == 0 || bit < width ? 0 : field.power(2, bit - width)));
  }
  const Matrix points = random_operands({Shape{cheapest, scalars.size()}}).front();
  EXPECT_TRUE(matches_reference_on(MsmSpec{}, {matrix_of({field.id, scalars.size()}, scalars), points}));
}

// Each list has all ones in its widest scalars, whose digits carry the furthest.
TEST(Msm, FitsItsPlanToTheBoundsOfItsScalars) {
  constexpr uint64_t count = 3000;
  const Field& field = field_of(cheapest.curve);
  const Matrix points = random_operands({Shape{cheapest, count}}).front();
  for (const unsigned bits : {0, 1, 2, 3, 32, 65, 253}) {
    for (const uint64_t spacing : {1, 500}) {
      std::vector<Element> values(count);
      for (uint64_t i = 0; i < count; ++i)
        values[i] = i % spacing == 0 ? field.power(2, bits) - 1 : i % 3 / 2;
      const Matrix scalars = matrix_of({field.id, count}, values);
      for (const Rig rig : {Rig::native, Rig::tiny_slabs}) {
        if (rig == Rig::tiny_slabs && bits != 32) continue;
        EXPECT_TRUE(
            matches_reference_on(MsmSpec{0, bounds_of(scalars), 0.3}, {scalars, points}, backend(rig)))
            << bits << " bits in each " << spacing;
      }
    }
  }
}

TEST(Msm, TakesLittleScratchForBits) {
  const std::array shapes{Shape{cheapest.curve, pow2(20)}, Shape{cheapest, pow2(20)}};
  const auto scratch_of = [&](const MsmSpec& spec) {
    const std::vector<uint64_t> bytes = kernels::BucketMethod(spec, shapes, {}).plan().scratch_bytes;
    return std::reduce(bytes.begin(), bytes.end());
  };
  EXPECT_LT(10 * scratch_of({0, ScalarBounds{1, pow2(19), pow2(19)}}), scratch_of({}));
}

// There are more results than buffers for them to wait in, and the last is an operand before it is read.
TEST(Msm, KeepsEachResultUntilItIsAskedFor) {
  const std::vector<Shape> shapes{{cheapest.curve, 1}, Shape{cheapest, 1}};
  const auto operation = backend().prepare({MsmSpec{}, shapes});
  const Point generator = Point::generator(cheapest);
  const auto multiple = [&](uint64_t k, const Value& point) {
    const Value scalar = backend().upload(matrix_of(shapes[0], {k}));
    return operation->run(MsmSpec{}, std::array{scalar, point}, {}).result.value();
  };
  Matrix base(shapes[1]);
  base.set_point(0, generator);
  std::vector<Value> results;
  backend().set_wiping(true);
  for (uint64_t k = 0; k < 12; ++k) results.push_back(multiple(k, backend().upload(base)));
  backend().set_wiping(false);
  EXPECT_EQ(backend().download(multiple(5, results[7])).point(0), 35 * generator);
  for (uint64_t k = results.size(); k-- > 0;)
    EXPECT_EQ(backend().download(results[k]).point(0), k * generator);
}

TEST(Msm, TakesColumnsInEitherLayoutAndSkipsScalars) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    EXPECT_TRUE(matches_reference_on_every_rig(MsmSpec{3},
                                               {{cheapest.curve, 33, 5, 1, layout}, Shape{cheapest, 30}}));
  }
}

TEST(Msm, JoinsThePassesOfALongSum) {
  const std::vector<Shape> shapes{{cheapest.curve, 1000, 2}, Shape{cheapest, 1000}};
  ASSERT_GT(kernels::BucketMethod({}, shapes, backend(Rig::tiny_slabs).limits()).passes().size(), 2);
  EXPECT_TRUE(matches_reference(MsmSpec{}, shapes, backend(Rig::tiny_slabs)));
}

// One invocation for the one bucket would pass lavapipe's limit of 65,535 turns of a loop.
TEST(Msm, TakesABucketOfAnySize) {
  constexpr uint64_t count = 100'000;
  const Matrix points = random_operands({Shape{cheapest, count}}).front();
  EXPECT_TRUE(matches_reference_on(
      MsmSpec{}, {matrix_of({cheapest.curve, count}, std::vector<Element>(count, 1)), points}));
}

TEST(Msm, ASumOffItsCurveIsTheDevicesFailure) {
  std::vector<Matrix> operands = random_operands({{cheapest.curve, 5}, Shape{cheapest, 5}});
  operands[1].writable_bytes()[0] ^= std::byte{1};
  EXPECT_FAILURE(run(backend(), MsmSpec{}, operands), system, "not on their curve");
}

TEST(KeyRows, MatchTheReferenceWhereARowIsLongAndItsTermsAreLarge) {
  for (const Curve& curve : curves) {
    const Element top = field_of(curve.id).negate(1);
    Matrix records(records_shape(3000));
    for (uint32_t i = 0; i < 3000; ++i) {
      KeyRecord record{i % 2, i % 3 == 0 ? i % 61 : 7, i % 5, {}};
      store(record.coefficient.data(), i % 7 == 0 ? Element{i} : top);
      store(records.row_range(i, 1).writable_bytes().data(), record);
    }
    const Matrix witness = matrix_of({curve.id, 5}, {1, top, 0, top, random_matrix({curve.id}, 1).get(0)});
    for (const Rig rig : rigs) {
      for (const uint32_t matrix : {0, 1})
        EXPECT_TRUE(matches_reference_on(KeyRowsSpec{matrix, 64}, {records, witness}, backend(rig)));
    }
  }
}

}  // namespace
}  // namespace zkgpu::harness
