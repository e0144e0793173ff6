#include <gtest/gtest.h>

#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/merkle.hpp"
#include "engine/ops/spec.hpp"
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
  const NttRequest request{.prover = find_named(provers, "snarkjs"), .shift_kind = ShiftKind::generator};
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
  EXPECT_FAILURE(ntt_spec({}, {babybear, 6}), input, "padded_rows 8");
  EXPECT_FAILURE(ntt_spec({.padded_rows = 4}, {babybear, 6}), input, "less than");
  EXPECT_FAILURE(ntt_spec({.padded_rows = 12}, {babybear, 6}), input, "not a power of two");
  EXPECT_FAILURE(ntt_spec({}, {koalabear, pow2(25)}), input, "stop at 2^24");
  EXPECT_FAILURE(ntt_spec({.shift_kind = ShiftKind::negacyclic}, {koalabear, pow2(24)}), input,
                 "stop at 2^24");
  EXPECT_FAILURE(ntt_spec(extend(pow2(63)), {goldilocks, 4}), input, "stop at 2^32");
  EXPECT_FAILURE(check(ntt_spec(extend(pow2(30)), {goldilocks, 4}), {{goldilocks, 4, 256}}), input, "2^40");
  EXPECT_FAILURE(check_request(extend(0)), input, "not a power of two");
  EXPECT_FAILURE(check_request({.blowup = 2}), input, "needs its shift");
  EXPECT_FAILURE(check_request({.direction = Direction::inverse, .padded_rows = 2}), input,
                 "an inverse transform");
  EXPECT_FAILURE(check_request({.padded_rows = 2, .in_order = Order::bit_reversed}), input, "natural order");
}

TEST(FriFoldRequest, ExpandsAritiesAndFollowsTheDegreesProver) {
  const FriFoldSpec cubic = fri_fold_spec(
      {.challenges = {{0, 1, 0}, {3, 0, 0}}, .arities = {8, 2}, .halvings_before = 2}, {goldilocks});
  const Element minus_one = field_of(goldilocks).negate(1);
  EXPECT_EQ(cubic.challenges, (std::vector<Elements>{{0, 1, 0}, {0, 0, 1}, {0, minus_one, 1}, {3, 0, 0}}));
  EXPECT_EQ(cubic.shift, 2401);
  EXPECT_EQ(cubic.order, Order::natural);
  const FriFoldSpec quadratic = fri_fold_spec({.challenges = {{1, 2}}}, {goldilocks});
  EXPECT_EQ(quadratic.shift, 1);
  EXPECT_EQ(quadratic.order, Order::bit_reversed);
}

TEST(FriFoldRequest, RefusesOtherDegreesAndTooManyFolds) {
  EXPECT_FAILURE(fold_degree({find_named(provers, "triton"), {{1, 2}}}, goldilocks), input, "needs 3");
  EXPECT_FAILURE(fold_degree({nullptr, {{1}}}, goldilocks), input, "needs 3 or 2");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}}, bn254), input, "no extension");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}, {1, 2, 3}}}, goldilocks), input, "as many");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}, {2, 2}}, goldilocks), input, "one for each");
  EXPECT_FAILURE(fold_degree({nullptr, {{1, 2}}, {1}}, goldilocks), input, "arity 1 is not");
  EXPECT_FAILURE(check(fri_fold_spec({nullptr, {{1, 2}}, {8}}, {goldilocks}), {{goldilocks, 4, 2}}), input,
                 "halved 3 times");
  EXPECT_FAILURE(check(fri_fold_spec({nullptr, {{1, 2}}}, {goldilocks}), {{goldilocks, 6, 2}}), input,
                 "not a power of two");
}

TEST(TreeParameters, TakeOddHeightsByPlonky3sRuleAlone) {
  const HashId hash = HashId::poseidon2_babybear;
  EXPECT_EQ(merkle_spec({hash, {{6, 1}}}).depth, 3);
  check_prover_height({hash, {{6, 1}}}, find_named(provers, "plonky3"));
  EXPECT_FAILURE(check_prover_height({hash, {{6, 1}}}, find_named(provers, "openvm")), input,
                 "like openvm needs");
  EXPECT_FAILURE(merkle_spec({HashId::poseidon2_bn254, {{6, 1}}}), input, "power of two");
  EXPECT_FAILURE(merkle_spec({hash, {{6, 1}}, Leaves::rows, 1}), input, "log_rows_per_leaf 1 needs");
  EXPECT_FAILURE(merkle_spec({hash, {{6, 1}}, Leaves::rows, 0, 1}), input, "cap_height 1 needs");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 1}}, Leaves::rows, 1, 3}), input, "most is 2");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 1}}, Leaves::rows, pow2(32)}), input, "most is 3");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 9}}, Leaves::digests}), input, "longer than a digest");
  EXPECT_FAILURE(check(merkle_spec({HashId::tip5, {{8, 1}}}), {{babybear, 8}}), input,
                 "are goldilocks elements");
}

TEST(TreeParameters, PutEachMatrixAtTheLevelOfItsHeight) {
  const HashId hash = HashId::keccak_babybear;
  EXPECT_EQ(merkle_spec({hash, {{4, 1}, {13, 1}, {1, 1}, {7, 1}}}).levels,
            (std::vector<unsigned>{2, 0, 4, 1}));
  EXPECT_FAILURE(merkle_spec({hash, {{13, 1}, {6, 1}}}), input, "the heights are 13, 7, 4, 2, 1");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 1}, {2, 1}}, Leaves::rows, 0, 2}), input,
                 "would leave out matrix 2");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 1}}, Leaves::rows, 1}), input, "single rows");
  EXPECT_FAILURE(merkle_spec({hash, {{8, 1}}, Leaves::digests}), input, "no field elements");
}

TEST(Errors, CarryTheirParametersForAFrontEndToSpell) {
  const Error error = failure_in([] { ntt_spec({}, {babybear, 6}); }).value().within("a.bin");
  EXPECT_EQ(error.advice(), (Setting{parameter::padded_rows, "8"}));
  EXPECT_EQ(error.message([](const Setting& setting) { return "<" + setting.value + ">"; }),
            "a.bin: the input has 6 rows, which is not a power of two; pad it with zeros by <8>");
  EXPECT_EQ(failure_in([] { check_request({.blowup = 3}); })->culprit(), (Setting{parameter::blowup, "3"}));
}

TEST(Groth16HRequest, FollowsTheProver) {
  const auto spec = [](std::string_view prover, uint64_t rows) {
    return groth16_h_spec({find_named(provers, prover)}, {bn254, rows});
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
  EXPECT_FAILURE(check(RingMulSpec{}, {{babybear, 4, 8}, {babybear, 2, 8}}), input, "as many, or one");
  EXPECT_FAILURE(check(RingMulSpec{}, {{babybear, 1, 8}, {babybear, 1, 4}}), input, "coefficients");
  EXPECT_FAILURE(check(RingMulSpec{}, {{babybear, 1, 3}, {babybear, 1, 3}}), input, "power of two");
  EXPECT_FAILURE(check(RingMulSpec{}, {{babybear, 1, 4}, {koalabear, 1, 4}}), input, "another koalabear");
  const std::vector<Shape> largest(2, {babybear, 1, pow2(27)});
  EXPECT_FAILURE(check(RingMulSpec{}, largest), input, "2^26");
  EXPECT_EQ(result_shape(RingMulSpec{RingOp::cyclic_product}, largest), largest[0]);
  EXPECT_FAILURE(check(ConstraintCheckSpec{}, {{bn254, 4}, {bn254, 4}, {bn254, 5}}), input, "C has 5");
  EXPECT_FAILURE(permute_spec(hash_of(HashId::poseidon2_bn254), {}, 4), input, "2 or 3");
  EXPECT_FAILURE(check(PermuteSpec{PermutationId::tip5}, {{goldilocks, 4, 16, 1, Layout::columns}}), input,
                 "by columns");
  EXPECT_FAILURE(check(ConvertSpec{.reverse_rows = true}, {{bn254, 3}}), input, "power of two");
  EXPECT_FAILURE(check(ConvertSpec{}, {{bn254, pow2(33), pow2(33)}}), input, "2^40");
}

}  // namespace
}  // namespace zkgpu
