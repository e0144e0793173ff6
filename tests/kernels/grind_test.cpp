#include "engine/reference/backend.hpp"

#include <algorithm>

#include "engine/ops/grind.hpp"
#include "tests/instances.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu {
namespace {

using harness::matches_reference;

std::vector<Hash> ground_hashes() {
  std::vector<Hash> all = every_hash();
  std::erase_if(all, std::not_fn(has_proof_of_work));
  return all;
}

GrindSpec random_search(const Hash& hash, unsigned slot, unsigned bits) {
  const FieldId words = hash.has_lanes() ? FieldId::goldilocks : hash.state_field();
  const Matrix state = random_matrix({words, 1, hash.challenger.width}, slot + 1);
  return {.hash = hash,
          .place = {row_of(state, 0), slot},
          .bits = bits,
          .end = field_of(hash.data_field).modulus.words[0]};
}

TEST(Grind, FindsTheLeastWitnessInEverySlot) {
  for (const Hash& hash : ground_hashes()) {
    for (unsigned slot = 0; slot < (hash.has_lanes() ? hash.block_length() : hash.challenger.rate); ++slot) {
      EXPECT_TRUE(matches_reference(random_search(hash, slot, 9), {})) << hash.challenger.name << slot;
      if (hash.challenger.design != Design::poseidon2_31) continue;
      EXPECT_TRUE(
          matches_reference(random_search(hash, slot, 9), {}, harness::backend(harness::Rig::doubles)))
          << hash.challenger.name << slot;
    }
  }
}

TEST(Grind, PlacesTheWitnessAnywhereInAPackedWord) {
  for (unsigned place = 0; place < 8; ++place) {
    GrindSpec spec = random_search(HashId::poseidon2_bn254, place % 2, 6);
    spec.place.weight = field_of(FieldId::bn254).power(2, Hash::packed_bits * place);
    EXPECT_TRUE(matches_reference(spec, {})) << place;
  }
}

TEST(Grind, KeepsToItsRange) {
  for (const Hash& hash : ground_hashes()) {
    GrindSpec spec = random_search(hash, 1, 7);
    spec.start = spec.end - 3000;
    const std::optional<uint64_t> witness = harness::run(harness::backend(), spec, {}).found;
    ASSERT_TRUE(witness && is_witness(spec, *witness));
    EXPECT_TRUE(harness::matches_reference_on_every_rig(spec, {}));
    spec.end = *witness;
    EXPECT_FALSE(harness::run(harness::backend(), spec, {}).found);
    spec.start = spec.end++;
    EXPECT_EQ(harness::run(harness::backend(), spec, {}).found, witness);
  }
}

TEST(Grind, TakesAnotherSpongeInEachRunOfOneOperation) {
  for (const Hash& hash : ground_hashes()) {
    const auto operation = harness::backend().prepare({random_search(hash, 0, 0).without_arguments(), {}});
    for (const unsigned slot : {0U, 1U, 0U}) {
      const GrindSpec spec = random_search(hash, slot, 7 + slot);
      EXPECT_EQ(operation->run(spec, {}, {}).found, harness::run(*reference::make_backend(), spec, {}).found);
    }
  }
}

}  // namespace
}  // namespace zkgpu
