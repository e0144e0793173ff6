#include "engine/kernels/planner.hpp"

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/ntt/transforms.hpp"

namespace zkgpu::kernels {
namespace {

Extent extent_of(const Shape& shape, unsigned log_size) {
  return shape.layout == Layout::rows ? Extent{log_size, shape.row_length()}
                                      : Extent{log_size, shape.degree, shape.columns};
}

// Returns 1, s, s^2, s^4 and so on, where s is the shift, or in an inverse transform its inverse. Each ratio
// of a table of factors is one of these.
std::vector<Element> powers_of_shift(const Field& field, const NttSpec& spec, const Element& shift) {
  std::vector<Element> powers;
  powers.reserve(spec.log_size + 2);
  powers.assign({1, spec.transform == Transform::inverse ? field.inverse(shift) : shift});
  while (powers.size() < spec.log_size + 2) powers.push_back(field.multiply(powers.back(), powers.back()));
  return powers;
}

}  // namespace

Plan plan(const NttSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Shape& input = operands[0];
  const Field& field = field_of(input.field());
  Plan plan;
  // The generator stands in for a shift that is an argument, since its powers all differ, and none is 1.
  const Element shift = spec.shift_is_argument() ? field.generator : spec.shift;
  TransformPlanner transforms(
      plan, field, limits,
      spec.shift_is_argument() ? powers_of_shift(field, spec, shift) : std::vector<Element>{});

  const Extent extent = extent_of(input, spec.log_size);
  CosetTransform last = spec.transform == Transform::inverse
                            ? transforms.inverse(extent, spec.root, shift)
                            : CosetTransform{.extent = extent, .root = spec.root, .in_shift = shift};
  last.in_order = spec.in_order;
  last.out_order = spec.out_order;
  last.source_rows = input.rows;

  if (spec.transform == Transform::extend) {
    const unsigned log_rows = floor_log2(input.rows), log_blowup = spec.log_size - log_rows;
    CosetTransform interpolation =
        transforms.inverse(extent_of(input, log_rows), field.power(spec.root, pow2(log_blowup)));
    interpolation.in_order = spec.in_order;
    transforms.add_extension(interpolation, last, operand_buffer(0), result_buffer);
  } else {
    transforms.add(last, operand_buffer(0), result_buffer);
  }
  return plan;
}

std::vector<std::byte> call_data(const NttSpec& spec, Operands operands) {
  const Field& field = field_of(operands[0].field());
  if (!spec.shift_is_argument()) return {};
  return montgomery_table(field, powers_of_shift(field, spec, spec.shift));
}

}  // namespace zkgpu::kernels
