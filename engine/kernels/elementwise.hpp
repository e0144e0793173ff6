#pragma once

#include "engine/kernels/plan.hpp"
#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// For RingOp::add, subtract and pointwise.
Plan plan_elementwise(const RingSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

// Multiplies each element of the one operand by `multiplier`.
Plan plan_scaling(const Element& multiplier, const Shape& operand, const vulkan::Limits& limits);

Plan plan(const RowCheckSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
