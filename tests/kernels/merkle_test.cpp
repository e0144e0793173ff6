#include "engine/kernels/planner.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/kernels/hash/permutation_table.hpp"
#include "engine/ops/merkle.hpp"
#include "engine/reference/backend.hpp"
#include "tests/instances.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu {
namespace {

using harness::backend;
using harness::matches_reference;
using harness::Rig;

// Whatever the device is, this runs the plan of a GPU, which must have a dispatch of `kernel`.
testing::AssertionResult gpu_plan_matches(std::string_view kernel, const MerkleSpec& spec,
                                          const std::vector<Shape>& shapes, Rig rig = Rig::native) {
  const kernels::Plan plan = kernels::plan(spec, shapes, {});
  if (std::ranges::none_of(plan.dispatches,
                           [&](const auto& each) { return each.shader.starts_with(kernel); }))
    return testing::AssertionFailure() << "the plan has no " << kernel;
  const std::vector<Matrix> operands = harness::random_operands(shapes);
  return harness::same_elements(harness::run_plan(backend(rig), plan, operands, *result_shape(spec, shapes)),
                                *harness::run(*reference::make_backend(), spec, operands).result);
}

class Merkle : public testing::TestWithParam<size_t> {
 protected:
  const Hash hash = every_hash().at(GetParam());

  [[nodiscard]] MerkleSpec whole_tree(uint64_t rows, unsigned log_rows_per_leaf = 0,
                                      Leaves leaves = Leaves::rows) const {
    return {hash, leaves, log_rows_per_leaf, ceil_log2(rows) - log_rows_per_leaf};
  }
};

TEST_P(Merkle, HashesEveryLengthOfLastBlock) {
  for (uint64_t width = 1; width <= 2 * hash.block_length() + 1; ++width) {
    EXPECT_TRUE(matches_reference(whole_tree(4), {{hash.data_field, 4, width}})) << width;
  }
}

TEST_P(Merkle, ReadsBothLayoutsOfExtensionEntries) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    for (const uint64_t degree : {1, 2, 3, 4, 19}) {
      EXPECT_TRUE(matches_reference(whole_tree(16), {{hash.data_field, 16, 7, degree, layout}})) << degree;
    }
  }
}

TEST_P(Merkle, BuildsEveryHeight) {
  for (uint64_t rows = 1; rows <= 2048; rows *= 2) {
    EXPECT_TRUE(matches_reference(whole_tree(rows), {{hash.data_field, rows, 3}})) << rows;
  }
}

TEST_P(Merkle, StopsAtEveryDepth) {
  for (unsigned depth = 0; depth <= 7; ++depth) {
    EXPECT_TRUE(matches_reference(MerkleSpec{hash, Leaves::rows, 0, depth}, {{hash.data_field, 64, 2}}))
        << depth;
  }
}

TEST_P(Merkle, FoldsStridedRowsIntoLeaves) {
  for (unsigned log = 1; log <= 6; ++log) {
    const Shape shape{hash.data_field, 64, 9, 1, log % 2 == 0 ? Layout::rows : Layout::columns};
    EXPECT_TRUE(matches_reference(whole_tree(64, log), {shape})) << log;
  }
}

TEST_P(Merkle, PadsDigestLeaves) {
  if (hash.has_lanes()) GTEST_SKIP() << "its digests are no elements";
  for (uint64_t width = 1; width <= hash.digest_length; ++width) {
    const uint64_t degree = width % 2 == 0 ? 2 : 1;
    EXPECT_TRUE(matches_reference(whole_tree(32, 0, Leaves::digests), {{hash.state_field(), 32, width}}))
        << width;
    EXPECT_TRUE(matches_reference(whole_tree(32, 2, Leaves::digests),
                                  {{hash.state_field(), 32, width / degree, degree, Layout::columns}}))
        << width;
  }
}

TEST_P(Merkle, CarriesTheSpongeAlongWideRows) {
  EXPECT_TRUE(matches_reference(whole_tree(2), {{hash.data_field, 2, 60'001}}));
  EXPECT_TRUE(matches_reference(whole_tree(2), {{hash.data_field, 2, 2001, 3, Layout::columns}}));
  // The row ends with a stretch, so that Tip5's padding is alone in the next.
  EXPECT_TRUE(matches_reference(whole_tree(2), {{hash.data_field, 2, uint64_t{256} * hash.block_length()}}));
}

TEST_P(Merkle, HashesTheLargestElements) {
  Matrix matrix({hash.data_field, 4, uint64_t{2} * hash.block_length()});
  for (uint64_t i = 0; i < matrix.shape().elements() / 2; ++i)
    matrix.set(i, field_of(hash.data_field).modulus - 1);
  EXPECT_TRUE(harness::matches_reference_on(whole_tree(4), {matrix}));
}

TEST_P(Merkle, RunsOnSmallDevices) {
  for (const Rig rig : {Rig::minimum, Rig::tiny_slabs}) {
    EXPECT_TRUE(matches_reference(whole_tree(1024, 1), {{hash.data_field, 1024, 5, 3, Layout::columns}},
                                  backend(rig)));
    EXPECT_TRUE(hash.has_lanes() || matches_reference(whole_tree(512, 0, Leaves::digests),
                                                      {{hash.state_field(), 512}}, backend(rig)));
    EXPECT_TRUE(matches_reference(whole_tree(16), {{hash.data_field, 16, 2600}}, backend(rig)));
  }
}

// A GPU's plan fuses more layers than a CPU's, and has a shader of its own for rows of base elements.
// Where there are teams, they take only the top of this tree.
TEST_P(Merkle, RunsThePlanOfAGpu) {
  const uint64_t whole = kernels::has_teams(hash.sponge) ? 16384 : 512;
  const uint64_t rows = hash.heights == Heights::any ? whole + 265 : whole;
  EXPECT_TRUE(
      gpu_plan_matches("merkle/rows", whole_tree(rows), {{hash.data_field, rows, 21, 1, Layout::columns}}));
}

TEST_P(Merkle, TeamsHashRows) {
  if (!kernels::has_teams(hash.sponge)) GTEST_SKIP() << "its sponge has no teams";
  const auto matches = [&](const std::vector<Shape>& shapes) {
    return gpu_plan_matches("merkle/team_rows", merkle_spec({hash, sizes_of(shapes)}), shapes);
  };
  const FieldId field = hash.data_field;
  for (uint64_t width = 1; width <= 2 * hash.block_length() + 1; ++width)
    EXPECT_TRUE(matches({{field, 2, width, 1, width % 3 == 0 ? Layout::columns : Layout::rows}})) << width;
  // These take several stretches, and the second ends with one.
  EXPECT_TRUE(matches({{field, 2, 1501, 3, Layout::columns}}));
  EXPECT_TRUE(matches({{field, 1, uint64_t{256} * hash.block_length()}}));
  if (hash.heights != Heights::any) return;
  for (uint64_t width = 1; width <= hash.block_length() + 1; ++width)
    EXPECT_TRUE(matches({{field, 3, width}, {field, 3, 1}, {field, 3, 3, 3, Layout::columns}})) << width;
  EXPECT_TRUE(matches({{field, 2, 3}, {field, 2, 1501, 3, Layout::columns}, {field, 2, 9}}));
}

TEST_P(Merkle, TeamsBuildLayers) {
  if (!kernels::has_teams(hash.compression)) GTEST_SKIP() << "its compression has no teams";
  const std::string_view kernel = "merkle/team_layers";
  const FieldId field = hash.data_field;
  for (unsigned depth = 1; depth <= 6; ++depth)
    EXPECT_TRUE(gpu_plan_matches(kernel, {hash, Leaves::rows, 0, depth}, {{field, 64, 2}})) << depth;
  EXPECT_TRUE(gpu_plan_matches(kernel, whole_tree(128, 2), {{field, 128, 5}}, Rig::tiny_slabs));
  if (hash.heights != Heights::any) return;
  for (const uint64_t rows : {3, 5, 17, 31, 33, 129})
    EXPECT_TRUE(gpu_plan_matches(kernel, whole_tree(rows), {{field, rows, 2}})) << rows;
  const std::vector<Shape> several{{field, 1, 2}, {field, 65, 3}, {field, 257, 1}, {field, 5, 40}};
  EXPECT_TRUE(gpu_plan_matches(kernel, merkle_spec({hash, sizes_of(several)}), several));
}

TEST_P(Merkle, PlansBoundedWorkAndWideOffsets) {
  const Shape shape{hash.data_field, pow2(20), 70'000, 1, Layout::columns};
  const kernels::Plan plan = kernels::plan(whole_tree(shape.rows), {&shape, 1}, {});
  bool reaches_far = false;
  for (const kernels::Dispatch& dispatch : plan.dispatches) {
    EXPECT_LE(dispatch.cost, pow2(22));
    reaches_far |= std::ranges::any_of(dispatch.arguments, [&](const kernels::Argument& argument) {
      return std::holds_alternative<uint64_t>(argument) && std::get<uint64_t>(argument) > shape.bytes() / 2;
    });
  }
  EXPECT_TRUE(reaches_far);
}

// The second matrix starts at every place in a block, and the last is longer than a stretch.
TEST_P(Merkle, JoinsTheRowsOfSeveralMatrices) {
  if (hash.heights != Heights::any) GTEST_SKIP() << "it takes one matrix";
  const auto matches = [&](const std::vector<Shape>& shapes) {
    return matches_reference(merkle_spec({hash, sizes_of(shapes)}), shapes);
  };
  const FieldId field = hash.data_field;
  for (uint64_t width = 1; width <= hash.block_length() + 1; ++width)
    EXPECT_TRUE(matches({{field, 3, width}, {field, 3, 1}, {field, 3, 3, 3, Layout::columns}})) << width;
  EXPECT_TRUE(matches({{field, 2, 3}, {field, 2, 3001, 3, Layout::columns}, {field, 2, 9000}}));
  EXPECT_TRUE(matches(
      {{field, 1, 2}, {field, 65, 3}, {field, 257, 1}, {field, 5, 40}, {field, 3, 1}, {field, 65, 8}}));
}

INSTANTIATE_TEST_SUITE_P(, Merkle, testing::Range<size_t>(0, every_hash().size()), [](const auto& index) {
  return fmt::format("{}_{}", every_hash().at(index.param).sponge.name, index.param);
});

TEST(MerkleOfAnyHeight, PairsLoneNodesWithZero) {
  for (const HashId hash : {HashId::poseidon2_babybear, HashId::poseidon2_koalabear}) {
    for (const uint64_t rows : {3, 5, 6, 7, 17, 31, 33, 129, 255, 257, 1025}) {
      const MerkleSpec spec{hash, Leaves::rows, 0, ceil_log2(rows)};
      EXPECT_TRUE(matches_reference(spec, {{hash_of(hash).data_field, rows, 5, 1, Layout::columns}})) << rows;
    }
  }
}

}  // namespace
}  // namespace zkgpu
