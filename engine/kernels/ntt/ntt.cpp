#include "engine/kernels/planner.hpp"

#include "engine/base/bits.hpp"
#include "engine/kernels/ntt/transforms.hpp"

namespace zkgpu::kernels {
namespace {

Extent extent_of(const Shape& shape, unsigned log_size) {
  return shape.layout == Layout::rows ? Extent{log_size, shape.row_length()}
                                      : Extent{log_size, shape.degree, shape.columns};
}

}  // namespace

Plan plan(const NttSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Shape& input = operands[0];
  const Field& field = field_of(input.field);
  Plan plan;
  TransformPlanner transforms(plan, field, limits);

  const Extent extent = extent_of(input, spec.log_size);
  CosetTransform last = spec.transform == Transform::inverse
                            ? transforms.inverse(extent, spec.root, spec.shift)
                            : CosetTransform{.extent = extent, .root = spec.root, .in_shift = spec.shift};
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

}  // namespace zkgpu::kernels
