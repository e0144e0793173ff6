// No real points bring the columns of a product near their bounds, so this gives the shaders bare limbs.
#include <random>

#include "engine/kernels/field_shaders.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/points.hpp"

namespace zkgpu::harness {
namespace {

constexpr uint32_t groups = 128, invocations = 16;

class Coordinates : public testing::TestWithParam<Group> {
 protected:
  // Each value's limbs are all the largest, of one sign or of several, or else random.
  [[nodiscard]] Matrix extreme_limbs(uint64_t values) const {
    Matrix matrix(words(values * curve.limbs));
    auto* limb = reinterpret_cast<int32_t*>(matrix.writable_bytes().data());
    std::mt19937 random(1);
    const int32_t most = (1 << curve.limb_bits) - 1;
    for (uint64_t value = 0; value < values; ++value) {
      const auto kind = random() % 4;
      for (unsigned i = 0; i < curve.limbs; ++i) {
        const int32_t any = std::uniform_int_distribution(-most, most)(random);
        *limb++ = std::array{most, -most, any < 0 ? -most : most, any}[kind];
      }
      limb[-1] /= 4;  // to about 42 q on BN254, which is past what points reach
    }
    return matrix;
  }

  [[nodiscard]] mpz_class value_at(const Matrix& matrix, uint64_t index) const {
    const auto* limbs = reinterpret_cast<const int32_t*>(matrix.bytes().data()) + index * curve.limbs;
    mpz_class value;
    for (unsigned i = curve.limbs; i-- > 0;) value = (value << curve.limb_bits) + limbs[i];
    return value;
  }

  const Curve& curve = curve_of(GetParam().curve);
};

TEST_P(Coordinates, MultiplyAtTheExtremesOfTheirLimbs) {
  const unsigned degree = GetParam().degree;
  const Matrix input = extreme_limbs(4 * groups * invocations);
  const kernels::Dispatch dispatch{
      fmt::format("{}_g{}", kernels::variant_of("kernels/coordinates", curve.id), degree),
      invocations,
      {},
      {kernels::operand_buffer(0), kernels::result_buffer},
      groups,
      5000};
  const Shape results = words(input.shape().elements() / 4 * 3);
  const Matrix output = run_plan(backend(), {.dispatches = {dispatch}}, {input}, results);
  // This rig has the other form of products.
  EXPECT_TRUE(
      same_elements(run_plan(backend(Rig::minimum), {.dispatches = {dispatch}}, {input}, results), output));

  for (uint64_t self = 0; self < groups * invocations; ++self) {
    const uint64_t real = self - self % degree;
    const auto product = [&](unsigned x, unsigned y) -> mpz_class {
      const auto part = [&](unsigned which, unsigned c) {
        return c < degree ? value_at(input, 4 * (real + c) + which) : 0;
      };
      if (self == real) return part(x, 0) * part(y, 0) - part(x, 1) * part(y, 1);
      return part(x, 0) * part(y, 1) + part(x, 1) * part(y, 0);
    };
    const std::array<mpz_class, 3> expected{product(0, 0), product(0, 1), product(0, 1) - product(2, 3)};
    for (unsigned i = 0; i < 3; ++i) {
      const mpz_class excess =
          (value_at(output, 3 * self + i) << curve.limbs * curve.limb_bits) - expected[i];
      ASSERT_EQ(excess % integer(curve.modulus), 0) << "result " << i << " of " << self;
      // In G2 a difference is of two results, whose quotients may differ by Q and whose folds by 0.15 Q.
      const int hundredths = i == 2 && degree == 2 ? 115 : 65;
      ASSERT_LT(100 * abs(excess), hundredths * integer(curve.modulus) << curve.limbs * curve.limb_bits);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Coordinates, testing::ValuesIn(every_group));

}  // namespace
}  // namespace zkgpu::harness
