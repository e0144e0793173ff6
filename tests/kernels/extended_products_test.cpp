#include "engine/kernels/run/extended_products.hpp"

#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

size_t extended_products_in(std::span<const uint32_t> code) {
  constexpr uint32_t header_words = 5, signed_multiply_extended = 152;
  size_t count = 0;
  for (size_t at = header_words; at < code.size(); at += code[at] >> 16)
    count += (code[at] & 0xffff) == signed_multiply_extended ? 1 : 0;
  return count;
}

TEST(ExtendedProducts, ReplaceTheProductsOfLimbsAndNoProductOfAddresses) {
  for (const auto& [name, code] : shaders::built_in()) {
    if (name == "msm/accumulate.bn254_g1") {
      EXPECT_EQ(extended_products_in(code), 0);
      EXPECT_GT(extended_products_in(kernels::with_extended_products(code)), 1000);
    }
    if (name == "row_range/copy") EXPECT_EQ(extended_products_in(kernels::with_extended_products(code)), 0);
  }
}

// With the tests of coordinates and of the MSM, these reach every use of wide_product.
TEST(ExtendedProducts, BothFormsMatchTheReference) {
  ASSERT_NE(backend().limits().extended_products, backend(Rig::minimum).limits().extended_products);
  for (const Rig rig : {Rig::native, Rig::minimum}) {
    for (const Field& field : {field_of(FieldId::goldilocks), field_of(FieldId::bn254)})
      EXPECT_TRUE(matches_reference(NttSpec{Transform::forward, 10, field.root(10)}, {{field.id, 1024}},
                                    backend(rig)));
    for (const Permutation permutation :
         {PermutationId::poseidon2_babybear, PermutationId::poseidon2_bn254_width2})
      EXPECT_TRUE(matches_reference(PermuteSpec{permutation}, {{permutation.field, 100, permutation.width}},
                                    backend(rig)));
  }
}

}  // namespace
}  // namespace zkgpu::harness
