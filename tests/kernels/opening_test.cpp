#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

ExtensionElement random_entry(const Extension& extension, uint64_t seed) {
  return row_of(random_matrix({extension.base, 1, extension.degree}, seed), 0);
}

ReduceSpec random_claims(const Extension& extension, uint64_t points, const Shape& shape, Order order) {
  ReduceSpec spec{{}, random_entry(extension, 1), random_entry(extension, 2), 12345, order};
  for (uint64_t i = 0; i < points; ++i) {
    spec.claims.push_back(
        {random_entry(extension, 10 + i),
         random_matrix({extension.base, shape.row_length(), 1, extension.degree}, 100 + i)});
  }
  return spec;
}

Shape codeword_shape(const Extension& extension, uint64_t rows) {
  return {extension.base, rows, 1, extension.degree};
}

TEST(Evaluate, MatchesTheReferenceInOneToThreePasses) {
  for (const Extension& extension : extensions) {
    for (const unsigned log_rows : {0U, 1U, 7U, 9U, 16U}) {
      const Order order = log_rows % 2 == 0 ? Order::bit_reversed : Order::natural;
      const EvaluateSpec spec{random_entry(extension, log_rows), 5, order, std::min(log_rows, 1U)};
      EXPECT_TRUE(matches_reference(spec, {{extension.base, pow2(log_rows), 3}}))
          << extension.degree << log_rows;
    }
  }
}

TEST(Evaluate, ReadsBothLayoutsOnEveryRig) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const EvaluateSpec spec{random_entry(extensions[2], 1), 31, Order::natural, 2};
    EXPECT_TRUE(matches_reference_on_every_rig(spec, {{FieldId::babybear, 1024, 5, 3, layout}}));
  }
}

TEST(Reduce, MatchesTheReferenceWithAndWithoutACodeword) {
  for (const Extension& extension : extensions) {
    for (const auto& [rows, width] : {std::pair{1U, 1U}, {2U, 8U}, {512U, 7U}, {256U, 12U}}) {
      const Shape shape{extension.base, rows, width};
      EXPECT_TRUE(matches_reference(random_claims(extension, 1, shape, Order::natural), {shape})) << rows;
      EXPECT_TRUE(matches_reference(random_claims(extension, 3, shape, Order::bit_reversed),
                                    {shape, codeword_shape(extension, rows)}))
          << rows;
    }
  }
}

TEST(Reduce, TakesWideRowsInStretchesAndTheMostPoints) {
  const Extension& extension = extensions[3];
  for (const Shape& shape :
       {Shape{extension.base, 4, 70'000}, Shape{extension.base, 4, 3001, 3, Layout::columns}})
    EXPECT_TRUE(matches_reference(random_claims(extension, 2, shape, Order::bit_reversed),
                                  {shape, codeword_shape(extension, 4)}));
  const Shape shape{extension.base, 256, 4};
  EXPECT_TRUE(matches_reference_on_every_rig(
      random_claims(extension, ReduceSpec::most_claims, shape, Order::natural), {shape}));
}

TEST(Openings, TakeTheCallersOwnExtension) {
  // This is t^8 - 11, which Plonky3 uses over BabyBear.
  const std::vector<Element> modulus{2013265910, 0, 0, 0, 0, 0, 0, 0};
  const Extension octic{FieldId::babybear, 8, {11}};
  const Shape shape{octic.base, 64, 5};
  EXPECT_TRUE(
      matches_reference(EvaluateSpec{random_entry(octic, 1), 31, Order::natural, 0, modulus}, {shape}));
  ReduceSpec spec = random_claims(octic, 2, shape, Order::bit_reversed);
  spec.modulus = modulus;
  EXPECT_TRUE(matches_reference(spec, {shape}));
}

// Such a point's characteristic polynomial is a power of x - z.
TEST(Openings, TakeAPointOfTheBaseFieldAndTheLargestElements) {
  for (const Extension& extension : extensions) {
    Matrix matrix({extension.base, 16, 4});
    for (uint64_t i = 0; i < matrix.shape().elements(); i += 2)
      matrix.set(i, field_of(extension.base).negate(1));
    for (const Element& point : {Element{0}, field_of(extension.base).negate(1)}) {
      EXPECT_TRUE(matches_reference_on(EvaluateSpec{extension.of(point), 5}, {matrix}));
      ReduceSpec spec = random_claims(extension, 1, matrix.shape(), Order::natural);
      spec.claims[0].point = extension.of(point);
      EXPECT_TRUE(matches_reference_on(spec, {matrix}));
    }
  }
}

}  // namespace
}  // namespace zkgpu::harness
