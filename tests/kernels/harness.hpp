// Runs specs on Vulkan and on the reference, and compares every element.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <vector>

#include "engine/kernels/backend.hpp"

namespace zkgpu::shaders {
std::vector<Shader> for_tests();
}

namespace zkgpu::harness {

// How the device is made to look.
enum class Rig {
  native,
  minimum,     // the least limits that Vulkan allows, no optional feature, and the other form of products
  tiny_slabs,  // the least limits, with allocations of 1 KiB and grids of 3 groups
  doubles,     // the least limits, and any doubles count as fast with no trial
};
inline constexpr std::array rigs{Rig::native, Rig::minimum, Rig::tiny_slabs};

// These serve the whole test program. The device is the best one there is.
const vulkan::Instance& instance();
size_t best_device(const vulkan::Instance& instance);
kernels::VulkanBackend& backend(Rig rig = Rig::native);

// These are for a backend of the test's own. They poison new memory, and keep no pipeline cache.
vulkan::Options options_for(Rig rig);
kernels::VulkanBackend open_backend(const vulkan::Options& options, const vulkan::Instance& in = instance());

using Answer = Outcome<Matrix>;

// A plan of the test's own takes no arguments, so its runs may name any spec.
inline const Spec any_spec = ConvertSpec{};
std::unique_ptr<Operation> prepare(kernels::VulkanBackend& backend, kernels::Plan plan,
                                   const std::vector<Shape>& operands, std::optional<Shape> result);

Answer run(Backend& backend, const Spec& spec, const std::vector<Matrix>& operands);
Matrix run_plan(kernels::VulkanBackend& backend, kernels::Plan plan, const std::vector<Matrix>& operands,
                const Shape& result);

std::vector<Matrix> random_operands(const std::vector<Shape>& shapes, uint64_t seed = 1);

// A failure tells how many elements differ, and the first.
testing::AssertionResult same_elements(const Matrix& actual, const Matrix& expected);

// The operands must also come back as they were.
testing::AssertionResult matches_reference_on(const Spec& spec, const std::vector<Matrix>& operands,
                                              Backend& device = backend());
// With random operands: EXPECT_TRUE(matches_reference(spec, {shape}, backend(Rig::minimum))).
testing::AssertionResult matches_reference(const Spec& spec, const std::vector<Shape>& operands,
                                           Backend& device = backend());
testing::AssertionResult matches_reference_on_every_rig(const Spec& spec, const std::vector<Shape>& operands);

}  // namespace zkgpu::harness
