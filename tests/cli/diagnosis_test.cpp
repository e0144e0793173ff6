// The searches behind the advice on a mismatch.
#include <gtest/gtest.h>

#include "cli/advice/advice.hpp"
#include "engine/data/random.hpp"
#include "engine/reference/compute.hpp"
#include "tests/matrices.hpp"

namespace zkgpu::cli {
namespace {

using enum FieldId;

TEST(Diagnosis, FindsOrderLayoutAndFactor) {
  const Matrix ours = random_matrix({babybear, 16, 3, 2}, 1);
  const Field& field = field_of(babybear);
  for (const ConvertSpec& change :
       {ConvertSpec{1, true}, ConvertSpec{1, false, Layout::columns}, ConvertSpec{16},
        ConvertSpec{268435454, true, Layout::columns}, ConvertSpec{field.inverse(268435454)}}) {
    const Diagnosis diagnosis = diagnose(ours, reference::convert(change, ours)).value();
    EXPECT_EQ(diagnosis.is_bit_reversed, change.reverse_rows);
    EXPECT_EQ(diagnosis.is_transposed, change.layout == Layout::columns);
    EXPECT_EQ(diagnosis.factor, change.factor);
  }
}

TEST(Diagnosis, ClaimsNothingWithoutEvidence) {
  const Matrix ours = random_matrix({goldilocks, 16}, 1);
  Matrix nearly = reference::convert({3}, ours);
  nearly.set(15, 0);
  EXPECT_FALSE(diagnose(ours, nearly));
  EXPECT_FALSE(diagnose(ours, Matrix(ours.shape())));
  EXPECT_FALSE(diagnose(matrix_of({goldilocks, 2}, {0, 2}), matrix_of({goldilocks, 2}, {0, 3})));
}

TEST(Diagnosis, SolvesForTheRootShiftAndFactorOfATransform) {
  const Field& field = field_of(bls12_381);
  const Matrix input = random_matrix({field.id, 32, 2}, 1);
  for (const auto& [transform, log_size] :
       {std::pair{Transform::forward, 6U}, {Transform::inverse, 5U}, {Transform::extend, 7U}}) {
    const NttSpec ours{Transform::forward, log_size, field.root(log_size)};
    const NttSpec theirs{transform, log_size,       field.power(ours.root, 27),
                         1234,      Order::natural, Order::bit_reversed};
    Matrix expected = reference::convert({99}, reference::ntt(theirs, input));
    const std::vector<TransformMatch> matches = matching_transforms(ours, input, expected);
    ASSERT_EQ(matches.size(), 1);
    EXPECT_EQ(matches[0].spec, theirs);
    EXPECT_EQ(matches[0].factor, 99);

    expected.set(63, 0);
    EXPECT_TRUE(matching_transforms(ours, input, expected).empty());
  }
}

}  // namespace
}  // namespace zkgpu::cli
