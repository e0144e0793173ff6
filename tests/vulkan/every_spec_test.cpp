#include <cstdlib>

#include "engine/kernels/planner.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/vulkan/specimens.hpp"

namespace zkgpu::harness {
namespace {

void expect_every_spec_to_match(Backend& device) {
  for (const auto& [name, spec, operands] : quick_specimens()) {
    EXPECT_TRUE(matches_reference(spec, operands, device)) << name;
  }
}

TEST(EverySpec, MatchesAtTheLeastLimits) { expect_every_spec_to_match(backend(Rig::minimum)); }

TEST(EverySpec, MatchesInTinySlabsAndGrids) { expect_every_spec_to_match(backend(Rig::tiny_slabs)); }

// CTest runs this again for each width of lavapipe's vectors.
TEST(EverySpec, MatchesAtThisSubgroupSize) {
  const vulkan::DeviceInfo& device = instance().devices().at(best_device(instance()));
  if (const char* bits = std::getenv("LP_NATIVE_VECTOR_WIDTH"); bits && device.name.starts_with("llvmpipe")) {
    ASSERT_EQ(device.subgroup_size, std::stoul(bits) / 32);
  }
  expect_every_spec_to_match(backend(Rig::minimum));
}

TEST(EverySpec, TakesJustTheMemoryThatItAnnounces) {
  for (const auto& [name, spec, operands] : quick_specimens()) {
    vulkan::Options options = options_for(Rig::tiny_slabs);
    options.max_memory = backend(Rig::tiny_slabs).bytes_needed(spec, operands);
    kernels::VulkanBackend device = open_backend(options);
    std::vector<Value> values;
    for (const Shape& shape : operands) values.push_back(device.upload(Matrix(shape)));
    const auto operation = device.prepare(spec, operands);
    EXPECT_EQ(device.bytes_available(), 0) << name;
  }
}

TEST(EverySpec, IsPlannedInSubmissionsUnderTheTimeLimit) {
  using vulkan::DeviceKind;
  for (const DeviceKind kind : {DeviceKind::discrete, DeviceKind::integrated, DeviceKind::software}) {
    const vulkan::Limits limits{32 << 10, 1024, 65535, 1U << 30, kind == DeviceKind::software};
    const kernels::Work budget = kernels::Pacer(kind).budget();
    for (const auto& [name, spec, operands] : full_size_specimens()) {
      const kernels::Plan plan = kernels::plan_for(spec, operands, limits);
      for (const auto* dispatches : {&plan.setup, &plan.steps}) {
        for (const kernels::Dispatch& dispatch : *dispatches) EXPECT_GT(dispatch.cost, 0) << dispatch.shader;
        for (kernels::Cutter cutter(*dispatches, limits.groups); !cutter.done();) {
          // A group cannot be cut, and on a CPU the longest comes to about the limit.
          ASSERT_LE(cutter.next(budget).work, 1.1 * budget) << name << " on kind " << static_cast<int>(kind);
        }
      }
    }
  }
}

TEST(Validation, FindsNoFaultInUseOrSynchronisation) {
  const vulkan::Instance validated(vulkan::Validation::synchronisation);
  {
    kernels::VulkanBackend device = open_backend(options_for(Rig::tiny_slabs), validated);
    expect_every_spec_to_match(device);
  }
  EXPECT_EQ(validated.validation_messages(), std::vector<std::string>{});
}

TEST(Validation, FindsNoAccessOutsideABuffer) {
  const vulkan::Instance validated(vulkan::Validation::gpu_assisted);
  kernels::VulkanBackend device = open_backend(options_for(Rig::minimum), validated);
  expect_every_spec_to_match(device);
  EXPECT_EQ(validated.validation_messages(), std::vector<std::string>{});

  // The layer does see an overrun.
  run_plan(device, affine_plan(9), {Matrix(words(9))}, words(8));
  EXPECT_FALSE(validated.validation_messages().empty());
}

}  // namespace
}  // namespace zkgpu::harness
