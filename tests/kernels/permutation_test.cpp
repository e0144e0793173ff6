#include "engine/kernels/hash/permutation_table.hpp"

#include <functional>

#include "engine/base/bits.hpp"
#include "engine/math/poseidon2.hpp"
#include "engine/math/round_constants.hpp"
#include "engine/math/shader_forms.hpp"
#include "engine/math/split_mix.hpp"
#include "tests/instances.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu {
namespace {

TEST(Permute, MatchesTheReference) {
  for (const PermutationKind& instance : permutations) {
    if (instance.has_lanes()) continue;
    const Shape shape{instance.field, 515, instance.width};
    EXPECT_TRUE(harness::matches_reference(PermuteSpec{instance.id}, {shape})) << instance.name;
  }
}

TEST(Permute, RunsAnyInstanceUpToTheLimits) {
  using enum FieldId;
  for (const Permutation& instance :
       {with_other_constants(babybear, 16), with_other_constants(goldilocks, 12),
        with_other_layers(koalabear, 4, 2), with_other_layers(goldilocks, 16, 7),
        Permutation(requested_instance(random_constants(babybear, 24, 0, 1, 1))),
        with_other_layers(babybear, widest_state, Poseidon2::most_sbox_degree, Poseidon2::most_rounds - 5)}) {
    EXPECT_TRUE(harness::matches_reference(PermuteSpec{instance}, {{instance.field, 130, instance.width}}))
        << instance.width;
  }
  // lavapipe would end a loop over too many of these early, with no word.
  const Hash hash(HashId::poseidon2_koalabear,
                  {with_other_layers(koalabear, 16, 2, Poseidon2::most_rounds - 5)});
  EXPECT_TRUE(harness::matches_reference(MerkleSpec{hash, Leaves::rows, 0, 5}, {{koalabear, 32, 2100}}));
}

TEST(Permute, RunsOnSmallDevices) {
  EXPECT_TRUE(harness::matches_reference_on_every_rig(PermuteSpec{PermutationId::poseidon2_babybear},
                                                      {{FieldId::babybear, 515, 16}}));
}

// Each row is made of two extreme values, or of those whose Montgomery forms are extreme.
TEST(Permute, TakesExtremeStates) {
  for (const PermutationKind& instance : permutations) {
    if (instance.has_lanes()) continue;
    const Field& field = field_of(instance.field);
    const Element unit = field.inverse(to_montgomery(field, 1));
    const std::array<Element, 6> extremes{
        0, 1, field.negate(1), field.modulus >> 1, unit, field.negate(unit)};
    Matrix states({field.id, extremes.size() * extremes.size(), instance.width});
    for (uint64_t i = 0; i < states.shape().elements(); ++i) {
      const uint64_t row = i / instance.width;
      states.set(i, extremes.at(i % instance.width == 0 ? row / extremes.size() : row % extremes.size()));
    }
    EXPECT_TRUE(harness::matches_reference_on(PermuteSpec{instance.id}, {states})) << instance.name;
    if (instance.design != Design::poseidon2_31) continue;
    EXPECT_TRUE(harness::matches_reference_on(PermuteSpec{instance.id}, {states},
                                              harness::backend(harness::Rig::doubles)))
        << instance.name;
  }
}

// These are the layers of hash_layers.comp, which meet values that whole permutations almost never give them.
enum class Layer : uint32_t { sbox, matrix, partial_matrices };

using Words = std::vector<Element>;

// Values at the ends of the field, and ones whose limbs are each empty or full.
Element extreme_element(const Field& field, uint64_t random) {
  const unsigned bits = field.element_bytes == 32 ? limb_bits : field.element_bytes == 8 ? 16 : 4;
  if (random % 4 == 0) return random / 4 % 3;
  if (random % 4 == 1) return field.negate(1 + random / 4 % 3);
  const unsigned lower_limbs = (field.modulus.bit_width() - 1) / bits;
  Uint256 value = (random >> 2 & 1) * ((field.modulus >> bits * lower_limbs).words[0] - 1);
  for (unsigned i = 0; i < lower_limbs; ++i)
    value.multiply_add(pow2(bits), (random >> (3 + i) & 1) * (pow2(bits) - 1));
  return value;
}

// A quarter of the rows repeat one value.
Matrix extreme_states(const Shape& shape) {
  Matrix states(shape);
  for (uint64_t i = 0; i < shape.elements(); ++i) {
    const uint64_t row = i / shape.row_length();
    states.set(i, extreme_element(field_of(shape.field()), split_mix(1, row < shape.rows / 4 ? row : i)));
  }
  return states;
}

testing::AssertionResult layer_gives(const PermutationKind& instance, Layer layer,
                                     const std::function<Words(Words)>& definition,
                                     harness::Rig rig = harness::Rig::native) {
  const Shape shape{instance.field, 512, instance.width};
  const Matrix states = extreme_states(shape);
  Matrix expected(shape);
  for (uint64_t first = 0; first < shape.elements(); first += instance.width) {
    Words words;
    for (uint64_t i = 0; i < instance.width; ++i) words.push_back(states.get(first + i));
    words = definition(words);
    for (uint64_t i = 0; i < instance.width; ++i) expected.set(first + i, words[i]);
  }
  kernels::Plan plan;
  const kernels::PermutationTable permutation(plan, instance.id, harness::backend(rig).limits());
  plan.dispatches = {permutation.dispatch(
      "kernels/hash_layers", shape.rows, 1,
      {kernels::operand_buffer(0), kernels::result_buffer, static_cast<uint32_t>(layer)})};
  return harness::same_elements(harness::run_plan(harness::backend(rig), plan, {states}, shape), expected);
}

// x^degree / R^(degree - 1) + addend / R
auto montgomery_power(const Field& field, unsigned degree, const Element& addend) {
  return [=, &field, unit = field.inverse(to_montgomery(field, 1))](Words words) {
    for (Element& x : words) {
      x = field.add(field.multiply(field.power(field.multiply(x, unit), degree - 1), x),
                    field.multiply(addend, unit));
    }
    return words;
  };
}

Words times_matrix(const Field& field, const Words& x, const std::function<Element(size_t, size_t)>& entry) {
  Words y(x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    for (size_t j = 0; j < x.size(); ++j) y[i] = field.add(y[i], field.multiply(entry(i, j), x[j]));
  }
  return y;
}

Element external(size_t i, size_t j) {
  return std::array{2, 3, 1, 1}.at((j - i) % 4) * (i / 4 == j / 4 ? 2 : 1);
}

TEST(HashLayers, Bn254TakesEveryMultipleOfPInItsRange) {
  const PermutationKind& instance = permutation_of(PermutationId::poseidon2_bn254_width2);
  EXPECT_TRUE(layer_gives(instance, Layer::sbox, montgomery_power(field_of(instance.field), 5, 0)));
  EXPECT_TRUE(layer_gives(instance, Layer::matrix, std::identity{}));
}

TEST(HashLayers, Poseidon2On31BitsTakesExtremeWords) {
  for (const PermutationKind& instance : permutations) {
    if (instance.design != Design::poseidon2_31) continue;
    const Poseidon2& poseidon = *Permutation(instance.id).poseidon2();
    const Field& field = field_of(instance.field);
    const Words diagonal = poseidon.diagonal;
    const auto internal = [&](size_t i, size_t j) { return field.add(1, i == j ? diagonal[i] : 0); };
    EXPECT_TRUE(
        layer_gives(instance, Layer::sbox, montgomery_power(field, poseidon.sbox_degree, field.negate(1))));
    EXPECT_TRUE(layer_gives(instance, Layer::matrix,
                            [&](const Words& x) { return times_matrix(field, x, external); }));
    EXPECT_TRUE(layer_gives(instance, Layer::partial_matrices, [&](const Words& x) {
      return times_matrix(field, times_matrix(field, x, internal), internal);
    }));

    if (!harness::backend(harness::Rig::doubles).limits().fast_doubles) continue;
    const auto power_and_half = [&](Words words) {
      for (size_t i = 0; i < words.size(); ++i) {
        const Element half = field.modulus >> 1;
        words[i] =
            field.add(field.power(words[i], poseidon.sbox_degree), i % 4 < 2 ? half : field.negate(half));
      }
      return words;
    };
    EXPECT_TRUE(layer_gives(instance, Layer::sbox, power_and_half, harness::Rig::doubles));
    EXPECT_TRUE(layer_gives(
        instance, Layer::matrix, [&](const Words& x) { return times_matrix(field, x, external); },
        harness::Rig::doubles));
  }
}

TEST(HashLayers, Poseidon2OnGoldilocksTakesHalvesAtTheirBounds) {
  const PermutationKind& instance = permutation_of(PermutationId::poseidon2_goldilocks_width12);
  const Poseidon2& poseidon = *Permutation(instance.id).poseidon2();
  const Field& field = field_of(instance.field);
  EXPECT_TRUE(layer_gives(instance, Layer::sbox, [&](Words words) {
    for (Element& x : words) x = field.add(x, to_montgomery(field, poseidon.round_constants[0]));
    return montgomery_power(field, 7, 0)(words);
  }));
  EXPECT_TRUE(
      layer_gives(instance, Layer::matrix, [&](const Words& x) { return times_matrix(field, x, external); }));
  const auto internal = [&](size_t i, size_t j) { return field.add(1, i == j ? poseidon.diagonal[i] : 0); };
  EXPECT_TRUE(layer_gives(instance, Layer::partial_matrices, [&](Words x) {
    for (int round = 0; round < 5; ++round) x = times_matrix(field, x, internal);
    return x;
  }));
}

TEST(HashLayers, Tip5TakesExtremeAndUnreducedWords) {
  const PermutationKind& instance = permutation_of(PermutationId::tip5);
  const Field& field = field_of(instance.field);
  EXPECT_TRUE(layer_gives(instance, Layer::sbox, montgomery_power(field, 7, 0)));
  EXPECT_TRUE(layer_gives(instance, Layer::matrix, [&](const Words& x) {
    Words y = times_matrix(field, x,
                           [](size_t i, size_t j) { return constants::tip5_matrix_column.at((i - j) % 16); });
    for (size_t i = 0; i < y.size(); ++i)
      y[i] = field.add(y[i], to_montgomery(field, constants::tip5_rounds.at(i)));
    return y;
  }));
}

}  // namespace
}  // namespace zkgpu
