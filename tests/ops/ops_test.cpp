#include <gtest/gtest.h>

#include "engine/math/bits.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/opening.hpp"
#include "engine/ops/random.hpp"
#include "engine/ops/region.hpp"
#include "engine/ops/requests.hpp"
#include "engine/reference/compute.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

using enum FieldId;
using Elements = std::vector<Element>;

void check(const Spec& spec, const std::vector<Shape>& operands) { result_shape(spec, operands); }

TEST(Random, FollowsSplitMix64) {
  // The generator's first words from seed 0, as its authors publish them.
  EXPECT_EQ(elements_of(random_matrix({goldilocks, 2}, 0)),
            (Elements{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4}));
  EXPECT_EQ(random_matrix({babybear, 1}, 0, 1).get(0), 0x6e789e6aa1b965f4 % 2013265921);
  EXPECT_EQ(to_string(random_matrix({bn254, 2}, 7).get(1)),
            "16100448184795060543257112529348376248057933707264517209316826224572239847897");
  EXPECT_EQ(random_matrix({bn254, 100000}, 7).get(99999), random_matrix({bn254, 1}, 7, 99999).get(0));
}

TEST(NttRequest, SquaresAGivenRootDown) {
  const NttSpec spec =
      ntt_spec({.shift_kind = ShiftKind::negacyclic, .root = 8}, {goldilocks, 4});  // 8 has order 64
  EXPECT_EQ(spec.shift, pow2(24));
  EXPECT_EQ(spec.root, pow2(48));
  EXPECT_FAILURE(ntt_spec({.shift_kind = ShiftKind::negacyclic, .root = 8}, {goldilocks, 64}), input,
                 "order 2^6, but");
  EXPECT_FAILURE(ntt_spec({.root = 2}, {goldilocks, 4}), input, "not a root");
  EXPECT_FAILURE(ntt_spec({.root = 0}, {goldilocks, 1}), input, "not a root");
}

TEST(NttRequest, TakesSnarkjsRootsOnTheCurvesAlone) {
  const NttRequest request{.prover = find_prover("snarkjs"), .shift_kind = ShiftKind::generator};
  const NttSpec spec = ntt_spec(request, {bls12_381, pow2(32)});
  EXPECT_EQ(to_string(spec.root),
            "937917089079007706106976984802249742464848817460758522850752807661925904159");
  EXPECT_EQ(spec.shift, 7);
  EXPECT_EQ(ntt_spec(request, {goldilocks, 4}).root, pow2(48));
}

TEST(NttRequest, RefusesSizesAndContradictions) {
  const auto extend = [](uint64_t blowup) {
    return NttRequest{.shift_kind = ShiftKind::generator, .blowup = blowup};
  };
  EXPECT_FAILURE(ntt_spec({}, {babybear, 6}), input, "--size 8");
  EXPECT_FAILURE(ntt_spec({.size = 4}, {babybear, 6}), input, "less than");
  EXPECT_FAILURE(ntt_spec({.size = 12}, {babybear, 6}), input, "not a power of two");
  EXPECT_FAILURE(ntt_spec({}, {koalabear, pow2(25)}), input, "stop at 2^24");
  EXPECT_FAILURE(ntt_spec({.shift_kind = ShiftKind::negacyclic}, {koalabear, pow2(24)}), input,
                 "stop at 2^24");
  EXPECT_FAILURE(ntt_spec(extend(pow2(63)), {goldilocks, 4}), input, "stop at 2^32");
  EXPECT_FAILURE(ntt_spec(extend(pow2(30)), {goldilocks, 4, 256}), input, "2^40");
  EXPECT_FAILURE(check_request(extend(0)), input, "not a power of two");
  EXPECT_FAILURE(check_request({.blowup = 2}), input, "needs its shift");
  EXPECT_FAILURE(check_request({.direction = Direction::inverse, .size = 2}), input, "--inverse");
  EXPECT_FAILURE(check_request({.size = 2, .in_order = Order::bit_reversed}), input, "natural order");
}

TEST(FoldRequest, ExpandsAritiesAndFollowsTheDegreesProver) {
  const FoldSpec cubic =
      fold_spec({.challenges = {{0, 1, 0}, {3, 0, 0}}, .arities = {8, 2}, .folded = 2}, {goldilocks, 16, 3});
  const Element minus_one = field_of(goldilocks).negate(1);
  EXPECT_EQ(cubic.challenges, (std::vector<Elements>{{0, 1, 0}, {0, 0, 1}, {0, minus_one, 1}, {3, 0, 0}}));
  EXPECT_EQ(cubic.shift, 2401);
  EXPECT_EQ(cubic.order, Order::natural);
  const FoldSpec quadratic = fold_spec({.challenges = {{1, 2}}}, {goldilocks, 16, 2});
  EXPECT_EQ(quadratic.shift, 1);
  EXPECT_EQ(quadratic.order, Order::bit_reversed);
}

TEST(FoldRequest, RefusesOtherDegreesAndTooManyFolds) {
  EXPECT_FAILURE(fold_degree({find_prover("triton"), {{1, 2}}}, goldilocks), input, "needs 3");
  EXPECT_FAILURE(fold_degree({nullptr, {{1}}}, goldilocks), input, "needs 3 or 2");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}}, bn254), input, "no extension");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}, {1, 2, 3}}}, goldilocks), input, "as many");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}, {2, 2}}, goldilocks), input, "one for each");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}, {1}}, goldilocks), input, "--arity 1");
  EXPECT_FAILURE(fold_spec({nullptr, {{1, 2}}, {8}}, {goldilocks, 4, 2}), input, "halved 3 times");
  EXPECT_FAILURE(fold_spec({nullptr, {{1, 2}}}, {goldilocks, 6, 2}), input, "not a power of two");
}

TEST(MerkleRequest, TakesOddHeightsByPlonky3sRuleAlone) {
  const HashId hash = HashId::poseidon2_babybear;
  const Shape six{babybear, 6};
  EXPECT_EQ(merkle_spec({.hash = hash}, six).depth, 3);
  EXPECT_FAILURE(merkle_spec({find_prover("openvm"), hash}, six), input, "--like openvm");
  EXPECT_FAILURE(merkle_spec({.hash = HashId::poseidon2_bn254}, six), input, "power of two");
  EXPECT_FAILURE(merkle_spec({.hash = hash, .log_rows_per_leaf = 1}, six), input, "power of two");
  EXPECT_FAILURE(merkle_spec({.hash = hash, .cap_height = 1}, six), input, "power of two");
  EXPECT_FAILURE(merkle_spec({.hash = hash, .log_rows_per_leaf = 1, .cap_height = 3}, {babybear, 8}), input,
                 "most is 2");
  EXPECT_FAILURE(merkle_spec({.hash = hash, .log_rows_per_leaf = pow2(32)}, {babybear, 8}), input,
                 "most is 3");
  EXPECT_FAILURE(merkle_spec({.hash = hash, .leaves = Leaves::digests}, {babybear, 8, 9}), input,
                 "longer than a digest");
  EXPECT_FAILURE(merkle_spec({.hash = HashId::tip5}, {babybear, 8}), input, "over goldilocks");
}

TEST(QuotientRequest, FollowsTheProver) {
  const auto spec = [](std::string_view prover, uint64_t rows) {
    return quotient_spec({find_prover(prover)}, std::vector<Shape>(2, {bn254, rows}));
  };
  EXPECT_EQ(spec("gnark", 5).out_order, Order::bit_reversed);
  EXPECT_EQ(spec("arkworks", 8).log_size, 3);
  EXPECT_EQ(spec("arkworks", 8).shift, 5);
  EXPECT_EQ(spec("snarkjs", 5).shift, field_of(bn254).root(4));
  EXPECT_EQ(spec("snarkjs", pow2(28)).shift, 25);
  EXPECT_FAILURE(spec("snarkjs", pow2(28) + 1), input, "stop at 2^28");
}

TEST(GrindRequest, ClampsItsRangeToTheField) {
  const Transcript transcript(HashId::poseidon2_babybear, Duplex::plain);
  EXPECT_EQ(grind_spec(transcript, 30, 5, ~uint64_t{0}).end, 2013265921);
  EXPECT_FALSE(is_witness(grind_spec(transcript, 0), 2013265921));
  EXPECT_FAILURE(grind_spec(transcript, 31), input, "0 to 30");
  EXPECT_FAILURE(grind_spec(transcript, 1, 2013265921), input, "past the last");
}

TEST(ResultShape, RefusesOperandsThatDoNotSuit) {
  EXPECT_FAILURE(check(RingSpec{}, {{babybear, 4, 8}, {babybear, 2, 8}}), input, "as many, or one");
  EXPECT_FAILURE(check(RingSpec{}, {{babybear, 1, 8}, {babybear, 1, 4}}), input, "coefficients");
  EXPECT_FAILURE(check(RingSpec{}, {{babybear, 1, 3}, {babybear, 1, 3}}), input, "power of two");
  EXPECT_FAILURE(check(RingSpec{}, {{babybear, 1, 4}, {koalabear, 1, 4}}), input, "another over koalabear");
  const std::vector<Shape> largest(2, {babybear, 1, pow2(27)});
  EXPECT_FAILURE(check(RingSpec{}, largest), input, "2^26");
  EXPECT_EQ(result_shape(RingSpec{RingOp::cyclic_product}, largest), largest[0]);
  EXPECT_FAILURE(check(RowCheckSpec{}, {{bn254, 4}, {bn254, 4}, {bn254, 5}}), input, "C has 5");
  EXPECT_FAILURE(check(PermuteSpec{HashId::poseidon2_bn254}, {{bn254, 4, 4}}), input, "2 or 3");
  EXPECT_FAILURE(check(PermuteSpec{HashId::tip5}, {{goldilocks, 4, 16, 1, Layout::columns}}), input,
                 "by columns");
  EXPECT_FAILURE(check(ConvertSpec{.reverse_rows = true}, {{bn254, 3}}), input, "power of two");
  EXPECT_FAILURE(check(ConvertSpec{}, {{bn254, pow2(33), pow2(33)}}), input, "2^40");
}

struct Commitment {
  Commitment(const MerkleRequest& request, const Shape& shape)
      : spec(merkle_spec(request, shape)),
        matrix(random_matrix(shape, 1)),
        tree(reference::merkle_tree(spec, matrix, {})),
        cap(select_rows(tree, cap_rows(spec, shape.rows))) {}

  [[nodiscard]] std::vector<Opening> open(const std::vector<uint64_t>& indices) const {
    return open_leaves(
        spec, matrix.shape().rows, indices, [&](auto rows) { return select_rows(matrix, rows); },
        [&](auto rows) { return select_rows(tree, rows); });
  }
  void check(const Opening& opening) const { check_opening(spec, matrix.shape(), cap, opening); }

  MerkleSpec spec;
  Matrix matrix;
  Matrix tree;
  Matrix cap;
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
  EXPECT_EQ(odd.open({4})[0].siblings, (std::vector{Digest(8), Digest(8), row_of(odd.tree, 8)}));
}

}  // namespace
}  // namespace zkgpu
