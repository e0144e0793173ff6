#pragma once

#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan(const QuotientSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
