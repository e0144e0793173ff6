#include "engine/kernels/planner.hpp"

#include "engine/kernels/convert.hpp"
#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/fold.hpp"
#include "engine/kernels/grind.hpp"
#include "engine/kernels/merkle.hpp"
#include "engine/kernels/ntt.hpp"
#include "engine/kernels/permute.hpp"
#include "engine/kernels/quotient.hpp"
#include "engine/kernels/ring.hpp"

namespace zkgpu::kernels {

Plan plan_for(const Spec& spec, std::span<const Shape> operands, const vulkan::Limits& limits) {
  return std::visit([&](const auto& chosen) { return plan(chosen, operands, limits); }, spec);
}

}  // namespace zkgpu::kernels
