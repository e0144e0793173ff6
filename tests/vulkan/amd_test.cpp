// Mesa's AMD driver can pose as a card that is not there. It runs nothing, but its compiler is the real one.
#include <regex>
#include <set>

#include "engine/kernels/planner.hpp"
#include "engine/kernels/run/operations.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/vulkan/scoped_variable.hpp"
#include "tests/vulkan/specimens.hpp"

namespace zkgpu::harness {
namespace {

// Mesa's newer releases pose only under a shim, which CMake preloads where it finds one.
vulkan::Instance posing_as(const char* family) {
  const ScopedVariable forced("RADV_FORCE_FAMILY", family);
  const ScopedVariable driver("VK_DRIVER_FILES", RADEON_DRIVER);
  return vulkan::Instance{};
}

// The driver aborts on a name that it does not know, and before Mesa 23.3 it had another for navi31.
bool has_older_names() {
  const vulkan::Instance probe = posing_as("navi21");
  return !probe.devices().empty() &&
         std::regex_search(probe.devices()[0].driver, std::regex(R"(Mesa (2[0-2]\.|23\.[0-2]\.))"));
}

class NullAmd : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(RADEON_DRIVER)) GTEST_SKIP() << "Mesa's AMD driver is not installed";
    is_old_navi31 = std::string_view(GetParam()) == "navi31" && has_older_names();
    posing = posing_as(is_old_navi31 ? "gfx1100" : GetParam());
    ASSERT_FALSE(posing->devices().empty())
        << "this Mesa poses as a card only under its shim: install mesa-drm-shim, and run cmake again";
  }

  // A few of the shaders that add points spill a little, but not those that take most of an MSM's time.
  [[nodiscard]] bool fits(const kernels::Dispatch& dispatch, const vulkan::PipelineStatistics& of) const {
    const uint64_t scratch = of.at("Scratch size");
    if (!dispatch.is_short_of_registers) return scratch == 0;
    if (of.at("Subgroup size") != 32) return false;
    if (is_old_navi31) return scratch <= 20 << 10;  // that compiler uses only half of the card's registers
    const bool is_budgeted =
        std::string_view(GetParam()) == "navi21" && dispatch.shader == "msm/accumulate.bn254_g1";
    if (is_budgeted && of.at("Instructions") > 7000) return false;
    return scratch <= (dispatch.shader.starts_with("msm/accumulate") ? 0 : 8 << 10);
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
        EXPECT_TRUE(fits(plan.dispatches[i], of) && of.at("LDS size") <= device.limits().shared_bytes)
            << name << ": " << plan.dispatches[i].shader
            << testing::PrintToString(plan.dispatches[i].constants) << " has " << testing::PrintToString(of);
      }
    }
    return shaders;
  }

  bool is_old_navi31 = false;
  std::optional<vulkan::Instance> posing;
};

TEST_P(NullAmd, CompilesEveryShaderAndSpillsOnlyPoints) {
  const std::set<std::string> compiled = expect_to_fit(full_size_specimens(), std::nullopt);
  for (const shaders::Shader& shader : shaders::built_in()) {
    EXPECT_TRUE(compiled.contains(std::string(shader.name))) << "no specimen reaches " << shader.name;
  }
}

// lavapipe would run a kernel that took more shared memory than it was offered; this compiler counts it.
TEST_P(NullAmd, KeepsWithinTheLeastSharedMemory) {
  expect_to_fit(quick_specimens(), vulkan::Limits{.extended_products = true});
}

INSTANTIATE_TEST_SUITE_P(Family, NullAmd, testing::Values("navi21", "navi31"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace zkgpu::harness
