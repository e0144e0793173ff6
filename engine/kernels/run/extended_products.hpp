// The other form of shaders/field/wide_product.glsl. NVIDIA's compiler is up to half slower with it, while
// Mesa's need a third fewer instructions to add two points.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace zkgpu::kernels {

// Returns SPIR-V that computes the same, with each 64-bit product of two signed words as OpSMulExtended.
// Holding both forms in one shader, under a specialisation constant, would more than double its size and the
// time to build it.
std::vector<uint32_t> with_extended_products(std::span<const uint32_t> code);

}  // namespace zkgpu::kernels
