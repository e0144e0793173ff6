#pragma once

#include <span>

#include "engine/kernels/plan.hpp"
#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

Plan plan(const MerkleSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
