#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan_for(const Spec& spec, Operands operands, const vulkan::Limits& limits) {
  return std::visit([&](const auto& kind) { return plan(kind, operands, limits); }, spec);
}

std::vector<std::byte> call_data_for(const Spec& spec, Operands operands) {
  return std::visit(
      [&](const auto& kind) -> std::vector<std::byte> {
        if constexpr (requires { kind.without_arguments(); }) return call_data(kind, operands);
        return {};
      },
      spec);
}

}  // namespace zkgpu::kernels
