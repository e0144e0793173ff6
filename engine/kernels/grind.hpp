#pragma once

#include <span>

#include "engine/kernels/plan.hpp"
#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// For one window of candidates. The tables are the same for every window.
Plan plan(const GrindSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
