// Arithmetic element by element, as plans of several kinds need it.
#pragma once

#include <optional>

#include "engine/kernels/run/plan.hpp"
#include "engine/math/field.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// The values must match those in shaders/elementwise/combine.comp. The Montgomery product is a b / R, for the
// R of to_montgomery.
enum class Operator : uint32_t { add, subtract, multiply, montgomery_product };

// target[i] = a[i] OPERATOR b[i mod period] - subtrahend[i], for i < count. The target may be an operand.
struct Combination {
  Operator op;
  uint64_t count;
  BufferId a;
  BufferId b;
  BufferId target;
  uint64_t period = count;
  std::optional<BufferId> subtrahend{};
};

Dispatch combine(const Field& field, const Combination& combination, const vulkan::Limits& limits);

// Zeroes the first `bytes` of a buffer, rounded up to a multiple of 16.
Dispatch clear(BufferId target, uint64_t bytes, const vulkan::Limits& limits);

// Returns the size of a workgroup for a kernel that needs few registers.
inline uint32_t invocations_within(const vulkan::Limits& limits) {
  return std::min(256U, limits.invocations);
}

}  // namespace zkgpu::kernels
