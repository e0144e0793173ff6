#pragma once

#include <span>

#include "engine/kernels/plan.hpp"
#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// For a spec and operands that have passed result_shape.
Plan plan_for(const Spec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
