#include "engine/math/shader_forms.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu {
namespace {

struct Instance {
  HashId hash;
  uint64_t width;

  [[nodiscard]] const Field& field() const { return field_of(hash_of(hash).state_field); }
};

constexpr std::array<Instance, 5> instances{{{HashId::poseidon2_bn254, 2},
                                             {HashId::poseidon2_bn254, 3},
                                             {HashId::poseidon2_babybear, 16},
                                             {HashId::poseidon2_koalabear, 16},
                                             {HashId::tip5, 16}}};

TEST(Permute, MatchesTheReference) {
  for (const Instance& instance : instances) {
    const Shape shape{instance.field().id, 515, instance.width};
    EXPECT_TRUE(harness::matches_reference_on_every_rig(PermuteSpec{instance.hash}, {shape}))
        << hash_of(instance.hash).name;
  }
}

// Each row is made of two extreme values, or of those whose Montgomery forms are extreme.
TEST(Permute, TakesExtremeStates) {
  for (const Instance& instance : instances) {
    const Field& field = instance.field();
    const Element unit = field.inverse(to_factor(field, 1));
    const std::array<Element, 6> extremes{
        0, 1, field.negate(1), field.modulus >> 1, unit, field.negate(unit)};
    Matrix states({field.id, extremes.size() * extremes.size(), instance.width});
    for (uint64_t i = 0; i < states.shape().elements(); ++i) {
      const uint64_t row = i / instance.width;
      states.set(i, extremes.at(i % instance.width == 0 ? row / extremes.size() : row % extremes.size()));
    }
    EXPECT_TRUE(harness::matches_reference_on(PermuteSpec{instance.hash}, {states}))
        << hash_of(instance.hash).name;
  }
}

}  // namespace
}  // namespace zkgpu
