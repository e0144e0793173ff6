#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/permutation_table.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan(const GrindSpec& spec, Operands /*operands*/, const vulkan::Limits& /*limits*/) {
  Plan plan;
  plan.call_bytes = call_data(spec, {}).size();
  plan.dispatches = {PermutationTable(plan, hash_of(spec.hash).sponge).dispatch("grind/search", 0, 1, {})};
  aim_search(plan.dispatches[0], spec);
  return plan;
}

std::vector<std::byte> call_data(const GrindSpec& spec, Operands /*operands*/) {
  const Field& field = field_of(hash_of(spec.hash).state_field());
  std::vector<Element> sponge = spec.state;
  sponge.push_back(to_montgomery(field, spec.weight));
  return montgomery_table(field, sponge);
}

void aim_search(Dispatch& search, const GrindSpec& window) {
  // Witnesses are below 2^31.
  search.arguments = {search.arguments.at(0),
                      call_buffer,
                      found_buffer,
                      static_cast<uint32_t>(window.start),
                      static_cast<uint32_t>(window.end),
                      window.slot,
                      static_cast<uint32_t>(pow2(window.bits) - 1)};
  search.groups = ceil_div(window.end - window.start, search.invocations);
}

}  // namespace zkgpu::kernels
