#include "engine/kernels/grind.hpp"

#include "engine/kernels/permutation.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {

Plan plan(const GrindSpec& spec, std::span<const Shape> /*operands*/, const vulkan::Limits& /*limits*/) {
  const Hash& hash = hash_of(spec.hash);
  const Field& field = field_of(hash.state_field);
  Plan plan;
  const Permutation permutation(plan, spec.hash, hash.state_length);
  std::vector<Element> sponge = spec.state;
  sponge.push_back(to_factor(field, spec.weight));
  const BufferId table = plan.add_table(montgomery_table(field, sponge));
  // Witnesses are below 2^31.
  plan.steps = {permutation.dispatch(
      "grind/search", spec.end - spec.start, 1,
      {table, found_buffer, static_cast<uint32_t>(spec.start), static_cast<uint32_t>(spec.end), spec.slot,
       static_cast<uint32_t>(pow2(spec.bits) - 1)})};
  return plan;
}

}  // namespace zkgpu::kernels
