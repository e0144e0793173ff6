#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/hash/permutation_table.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {

Plan plan(const GrindSpec& spec, Operands /*operands*/, const vulkan::Limits& limits) {
  Plan plan;
  plan.call_bytes = call_data(spec, {}).size();
  plan.dispatches = {PermutationTable(plan, spec.hash.challenger, limits).dispatch("grind/search", 0, 1, {})};
  aim_search(plan.dispatches[0], spec);
  return plan;
}

std::vector<std::byte> call_data(const GrindSpec& spec, Operands /*operands*/) {
  std::vector<Element> sponge = spec.place.state;
  if (spec.hash.has_lanes()) return word_table(sizeof(uint64_t), sponge);
  const Field& field = field_of(spec.hash.state_field());
  sponge.push_back(to_montgomery(field, spec.place.weight));
  std::vector<std::byte> data = montgomery_table(field, sponge);
  std::ranges::copy(element_table(field, sponge), std::back_inserter(data));
  return data;
}

void aim_search(Dispatch& search, const GrindSpec& window) {
  const uint64_t count = std::min(window.end - window.start, most_candidates);
  search.arguments = {search.arguments.at(0),
                      call_buffer,
                      found_buffer,
                      window.start,
                      static_cast<uint32_t>(count),
                      window.place.slot,
                      static_cast<uint32_t>(pow2(window.bits) - 1)};
  search.groups = ceil_div(count, search.invocations);
}

}  // namespace zkgpu::kernels
