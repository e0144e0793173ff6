#include "engine/protocols/merkle/prover.hpp"

#include <gmock/gmock.h>

#include "engine/data/random.hpp"
#include "engine/protocols/merkle/verifier.hpp"
#include "engine/reference/backend.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

using enum FieldId;

TreeParameters sized(TreeParameters parameters, const Shape& shape) {
  parameters.matrices = sizes_of({&shape, 1});
  return parameters;
}

struct Commitment {
  Commitment(const TreeParameters& parameters, const Shape& shape)
      : matrix(random_matrix(shape, 1)), tree(*runner, sized(parameters, shape), {matrix}) {}

  [[nodiscard]] std::vector<Opening> open(const std::vector<uint64_t>& indices) const {
    return tree.open(indices);
  }
  void check(const Opening& opening) const { check_opening(tree.parameters(), rows_of(tree.cap()), opening); }

  std::shared_ptr<Runner> runner = std::make_shared<Runner>(reference::make_backend());
  Matrix matrix;
  MerkleTree tree;
};

TEST(Openings, LeadToTheCapAndFailWhenAnythingChanges) {
  for (const Commitment& commitment :
       {Commitment({.hash = HashId::poseidon2_bn254, .log_rows_per_leaf = 2},
                   {babybear, 32, 3, 4, Layout::columns}),
        Commitment({.hash = HashId::poseidon2_koalabear}, {koalabear, 5, 9}),
        Commitment({.hash = HashId::tip5, .leaves = Leaves::digests, .cap_height = 2}, {goldilocks, 8, 3})}) {
    for (const Opening& opening : commitment.open({4, 0, 3, 4})) {
      commitment.check(opening);
      const auto expect_refused = [&](void (*change)(Opening&), const char* reason) {
        Opening changed = opening;
        change(changed);
        EXPECT_FAILURE(commitment.check(changed), check, reason);
      };
      expect_refused([](Opening& o) { o.rows.back().back() = 1; }, "does not lead");
      expect_refused([](Opening& o) { o.siblings.back()[0] = 1; }, "does not lead");
      expect_refused([](Opening& o) { o.index = o.index == 0 ? 1 : 0; }, "does not lead");
      expect_refused([](Opening& o) { o.index += 8; }, "leaves are 0 to");
      expect_refused([](Opening& o) { o.rows[0].emplace_back(); }, "elements in a row");
      expect_refused([](Opening& o) { o.rows.clear(); }, "0 rows");
      expect_refused([](Opening& o) { o.siblings.pop_back(); }, "siblings");
      expect_refused([](Opening& o) { o.siblings[0].pop_back(); }, "elements in a sibling");
    }
    EXPECT_FAILURE((void)commitment.open({8}), input, "names no leaf");
  }
}

TEST(Openings, HoldStridedRowsAndZerosForMissingSiblings) {
  const Commitment strided({.hash = HashId::poseidon2_babybear, .log_rows_per_leaf = 1}, {babybear, 8, 2});
  EXPECT_EQ(strided.open({1})[0].rows, (std::vector{row_of(strided.matrix, 1), row_of(strided.matrix, 5)}));
  const Commitment odd({.hash = HashId::poseidon2_babybear}, {babybear, 5, 2});
  EXPECT_EQ(odd.open({4})[0].siblings,
            (std::vector{Digest(8), Digest(8), row_of(odd.tree.digests().matrix(), 8)}));
}

TEST(Openings, ShareTheSiblingsThatNoOpenedLeafGives) {
  const Commitment commitment({.hash = HashId::poseidon2_babybear}, {babybear, 8, 2});
  const auto shared = [&](Siblings order) {
    return rows_of(MerkleTree::open(std::array{Query{&commitment.tree, {6, 0, 3, 6}}}, order)[0].siblings[0]);
  };
  const auto nodes = [&](const std::vector<uint64_t>& rows) {
    return rows_of(commitment.tree.digests().rows(rows));
  };
  EXPECT_EQ(shared(Siblings::shared_rising), nodes({1, 2, 7, 8 + 2}));
  EXPECT_EQ(shared(Siblings::shared_falling), nodes({7, 2, 1, 8 + 2}));
}

}  // namespace
}  // namespace zkgpu
