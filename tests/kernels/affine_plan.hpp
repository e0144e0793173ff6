// A plan that uses every part of the executor and needs no field arithmetic.
#pragma once

#include "engine/base/bits.hpp"
#include "engine/data/matrix.hpp"
#include "engine/kernels/run/plan.hpp"

namespace zkgpu::harness {

inline kernels::Dispatch affine(kernels::BufferId source, kernels::BufferId target, uint64_t words,
                                uint32_t factor, uint32_t addend, uint64_t cost = 10) {
  return {"kernels/affine", 64, {factor}, {addend, source, target, words}, ceil_div(words, 64), cost};
}

// From the operand's words x to 5 (3 x + 1) + 2, by way of scratch memory.
inline kernels::Plan affine_plan(uint64_t words, uint64_t cost = 10) {
  kernels::Plan plan;
  const kernels::BufferId scratch = plan.add_scratch(4 * words);
  plan.dispatches = {affine(kernels::operand_buffer(0), scratch, words, 3, 1, cost),
                     affine(scratch, kernels::result_buffer, words, 5, 2, cost)};
  return plan;
}

inline Matrix affine_result(const Matrix& operand) {
  Matrix result(operand.shape());
  for (uint64_t i = 0; i < operand.shape().elements(); ++i) result.set(i, 15 * operand.get(i).words[0] + 7);
  return result;
}

inline Shape words(uint64_t count) { return {FieldId::babybear, count}; }

}  // namespace zkgpu::harness
