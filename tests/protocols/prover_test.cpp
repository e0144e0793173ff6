// The blinding of a Groth16 proof. fixtures/groth16.yaml compares proofs under a fixed one with snarkjs's.
#include "engine/protocols/groth16/prover.hpp"

#include <gtest/gtest.h>

#include "engine/protocols/groth16/test_data.hpp"
#include "engine/reference/backend.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu {
namespace {

TEST(FreshBlinding, ChangesEveryPointOfAValidProof) {
  Runner runner(reference::make_backend());
  for (const Curve& curve : curves) {
    const auto [key, witness] = squaring_chain(curve.id, 8, 1);
    const Groth16Prover prover(key);
    const Proof bare = prover.prove(runner, witness, {Blinding{0, 0}});
    const Proof first = prover.prove(runner, witness), second = prover.prove(runner, witness);
    for (const auto point : {&Proof::a, &Proof::b, &Proof::c})
      EXPECT_TRUE(first.*point != bare.*point && first.*point != second.*point);
    // Without sigma, e(A, B) would be the same in every proof of a witness.
    EXPECT_FALSE(
        pairing_product_is_one(std::array<PairingInput, 2>{{{first.a, first.b}, {-bare.a, bare.b}}}));
  }
}

TEST(FreshBlinding, HidesThatAKeyMakesAInfinity) {
  Runner runner(reference::make_backend());
  auto [key, witness] = squaring_chain(FieldId::bn254, 8, 1);
  key.verifying.alpha = -reference::msm(witness, key.a).point(0);
  const Groth16Prover prover(key);
  ASSERT_TRUE(prover.prove(runner, witness, {Blinding{0, 5, 7}, true}).a.is_infinity());
  EXPECT_FALSE(prover.prove(runner, witness, {.unchecked = true}).a.is_infinity());
}

}  // namespace
}  // namespace zkgpu
