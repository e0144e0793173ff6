// Mesa's AMD driver can pose as a card that is not there. It runs nothing, but its compiler is the real one.
#include <set>

#include "engine/kernels/planner.hpp"
#include "engine/kernels/run/operations.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/vulkan/scoped_variable.hpp"
#include "tests/vulkan/specimens.hpp"

namespace zkgpu::harness {
namespace {

class NullAmd : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    const ScopedVariable family("RADV_FORCE_FAMILY", GetParam());
    const ScopedVariable driver("VK_DRIVER_FILES", RADEON_DRIVER);
    posing.emplace();
    if (posing->devices().empty()) GTEST_SKIP() << "Mesa's AMD driver is not installed";
  }

  // Compiles the specimens' plans, and returns the names of their shaders.
  std::set<std::string> expect_to_fit(const std::vector<Specimen>& specimens,
                                      const std::optional<vulkan::Limits>& limits) {
    kernels::VulkanBackend device(
        *posing, 0, {.cache_directory = {}, .test = {.limits = limits, .pipeline_statistics = true}});
    std::set<std::string> shaders;
    std::set<const vulkan::Pipeline*> seen;
    for (const auto& [name, plan, operands, result] : plans_of(specimens, device.limits())) {
      const kernels::Program program =
          device.executor().compile(plan.dispatches, kernels::buffer_sizes(plan, operands, result));
      for (size_t i = 0; i < plan.dispatches.size(); ++i) {
        shaders.insert(plan.dispatches[i].shader);
        if (!seen.insert(program.pipelines[i]).second) continue;
        const vulkan::PipelineStatistics& of = vulkan::Device::statistics(*program.pipelines[i]);
        // Mesa 22.3 widens the limbs of points before it multiplies them, so those shaders spill: up to 69
        // KiB a wave.
        const bool adds_points =
            plan.dispatches[i].shader.ends_with("_g1") || plan.dispatches[i].shader.ends_with("_g2");
        EXPECT_TRUE((adds_points ? of.at("Scratch size") <= 80 << 10
                                 : of.at("Spilled VGPRs") == 0 && of.at("Scratch size") == 0) &&
                    of.at("LDS size") <= device.limits().shared_bytes)
            << name << ": " << plan.dispatches[i].shader
            << testing::PrintToString(plan.dispatches[i].constants) << " has " << testing::PrintToString(of);
      }
    }
    return shaders;
  }

  std::optional<vulkan::Instance> posing;
};

TEST_P(NullAmd, CompilesEveryShaderAndSpillsOnlyPoints) {
  const std::set<std::string> compiled = expect_to_fit(full_size_specimens(), std::nullopt);
  for (const shaders::Shader& shader : shaders::built_in()) {
    EXPECT_TRUE(compiled.contains(std::string(shader.name))) << "no specimen reaches " << shader.name;
  }
}

// lavapipe would run a kernel that took more shared memory than it was offered; this compiler counts it.
TEST_P(NullAmd, KeepsWithinTheLeastSharedMemory) { expect_to_fit(quick_specimens(), vulkan::Limits{}); }

INSTANTIATE_TEST_SUITE_P(Family, NullAmd, testing::Values("navi21", "gfx1100"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace zkgpu::harness
