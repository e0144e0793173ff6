#include "engine/kernels/ring_mul/residues.hpp"

#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"

namespace zkgpu::kernels {
namespace {

// The values must match those in shaders/ring_mul/residues.comp.
enum class ResidueOperator : uint32_t { add, subtract, multiply, lift, reduce };

struct ResidueWork {
  ResidueOperator op;
  BufferId a;
  BufferId target;
  BufferId b = a;
  uint64_t period = 1;
};

Dispatch dispatch(const ResidueWork& work, const Shape& shape, const Field& field,
                  const vulkan::Limits& limits) {
  const auto words = static_cast<uint32_t>(field.element_bytes / sizeof(uint64_t));
  const auto shift = static_cast<uint32_t>(std::countl_zero(shape.type.modulus()));
  const auto reciprocal = static_cast<uint64_t>(~Uint128{0} / (shape.type.modulus() << shift));
  const uint32_t invocations = invocations_within(limits);
  return {.shader = variant_of("ring_mul/residues", FieldId::goldilocks),
          .invocations = invocations,
          .constants = {static_cast<uint32_t>(work.op), words},
          .arguments = {work.a, work.b, work.target, shape.elements(), work.period, shape.type.modulus(),
                        reciprocal, field.modulus.words[words - 1] / 2,
                        Uint256{field.modulus}.divide(shape.type.modulus()), shift},
          .groups = ceil_div(shape.elements(), invocations),
          .cost = uint64_t{80} * words};
}

}  // namespace

Dispatch combine_residues(RingOp op, Operands operands, const vulkan::Limits& limits) {
  const ResidueOperator combining = op == RingOp::add        ? ResidueOperator::add
                                    : op == RingOp::subtract ? ResidueOperator::subtract
                                                             : ResidueOperator::multiply;
  return dispatch({combining, operand_buffer(0), result_buffer, operand_buffer(1), operands[1].elements()},
                  operands[0], field_of(FieldId::goldilocks), limits);
}

Dispatch lift_residues(const Shape& shape, const Field& field, BufferId residues, BufferId elements,
                       const vulkan::Limits& limits) {
  return dispatch({ResidueOperator::lift, residues, elements}, shape, field, limits);
}

Dispatch reduce_to_residues(const Shape& shape, const Field& field, BufferId elements, BufferId residues,
                            const vulkan::Limits& limits) {
  return dispatch({ResidueOperator::reduce, elements, residues}, shape, field, limits);
}

}  // namespace zkgpu::kernels
