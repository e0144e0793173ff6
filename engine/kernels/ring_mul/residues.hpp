// Arithmetic on residues of any modulus, and their way into a field and back.
#pragma once

#include "engine/kernels/run/plan.hpp"
#include "engine/ops/ring_mul.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// `op` must be add, subtract or pointwise.
Dispatch combine_residues(RingOp op, Operands operands, const vulkan::Limits& limits);

// In both conversions `shape` is that of the residues. An element in the field's upper half stands for a
// negative integer.
Dispatch lift_residues(const Shape& shape, const Field& field, BufferId residues, BufferId elements,
                       const vulkan::Limits& limits);
Dispatch reduce_to_residues(const Shape& shape, const Field& field, BufferId elements, BufferId residues,
                            const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
