#pragma once

#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan(const NttSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
