// Plans with their memory and pipelines, ready to run.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/kernels/executor.hpp"
#include "engine/ops/backend.hpp"

namespace zkgpu::kernels {

struct DeviceStorage final : Storage {
  explicit DeviceStorage(vulkan::Buffer memory) : buffer(std::move(memory)) {}
  vulkan::Buffer buffer;
};

// Throws unless the value is on a device, and its shape fits its memory.
const vulkan::Buffer& buffer_of(const Value& value);

// A plan with no result is a search, and has the word `found_buffer` instead.
BufferSizes buffer_sizes(const Plan& plan, std::span<const Shape> operands,
                         const std::optional<Shape>& result);

std::unique_ptr<Operation> prepare_plan(Executor& executor, Plan plan, std::span<const Shape> operands,
                                        const std::optional<Shape>& result);

// Searches window after window, so that it can stop at the first that holds a witness.
std::unique_ptr<Operation> prepare_windows(Executor& executor, const GrindSpec& spec,
                                           const vulkan::Limits& limits);

}  // namespace zkgpu::kernels
