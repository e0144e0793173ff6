#include <cstdlib>

#include "engine/kernels/planner.hpp"
#include "engine/runner/split.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/vulkan/specimens.hpp"

namespace zkgpu::harness {
namespace {

void expect_every_spec_to_match(Backend& device, const std::vector<Specimen>& specimens = quick_specimens()) {
  for (const auto& [name, spec, operands] : specimens) {
    EXPECT_TRUE(matches_reference(spec, operands, device)) << name;
  }
}

// CTest runs this once for each width of lavapipe's vectors. The validation tests cover tiny slabs.
TEST(EverySpec, MatchesAtTheLeastLimitsAndThisSubgroupSize) {
  const vulkan::DeviceInfo& device = instance().devices().at(best_device(instance()));
  if (const char* bits = std::getenv("LP_NATIVE_VECTOR_WIDTH"); bits && device.name.starts_with("llvmpipe")) {
    ASSERT_EQ(device.subgroup_size, std::stoul(bits) / 32);
  }
  expect_every_spec_to_match(backend(Rig::minimum));
}

TEST(EverySpec, TakesJustTheMemoryThatItAnnounces) {
  for (const auto& [name, spec, operands] : quick_specimens()) {
    vulkan::Options options = options_for(Rig::tiny_slabs);
    options.max_memory = bytes_needed(backend(Rig::tiny_slabs), {spec, operands});
    kernels::VulkanBackend enough = open_backend(options);
    EXPECT_NO_THROW(run(enough, spec, random_operands(operands))) << name;
    --*options.max_memory;
    kernels::VulkanBackend short_by_one = open_backend(options);
    EXPECT_THROW(run(short_by_one, spec, random_operands(operands)), Error) << name;
  }
}

TEST(EverySpec, CanBeCutToTheFirstBudgetOfAnyDevice) {
  for (const DeviceType kind : {DeviceType::discrete, DeviceType::integrated, DeviceType::software}) {
    const vulkan::Limits limits{32 << 10, 1024, 65535, 1U << 30, kind == DeviceType::software};
    const kernels::Instructions budget = kernels::Pacer(kind).budget();
    for (const auto& [name, spec, operands] : full_size_specimens()) {
      const kernels::Plan plan = kernels::plan_for(spec, operands, limits);
      for (const auto* dispatches : {&plan.setup, &plan.dispatches}) {
        for (const kernels::Dispatch& dispatch : *dispatches) EXPECT_GT(dispatch.cost, 0) << dispatch.shader;
        for (kernels::SubmissionCutter cutter(*dispatches, limits.groups); !cutter.done();) {
          // A group cannot be cut, and on a CPU the longest comes to about the limit.
          ASSERT_LE(cutter.next(budget).work, 1.1 * budget) << name << " on kind " << static_cast<int>(kind);
        }
      }
    }
  }
}

// The planners' costs are guesses, so this holds them to the device's own clock. A watchdog allows 2 s.
TEST(EverySpec, KeepsEachSubmissionFarFromTheWatchdog) {
  const Field& field = field_of(FieldId::goldilocks);
  for (const auto& [spec, operands] :
       {Problem{NttSpec{Transform::forward, 12, field.root(12)}, {{field.id, pow2(12), 1024}}},
        Problem{MerkleSpec{HashId::poseidon2_koalabear, Leaves::rows, 0, 0},
                {{FieldId::koalabear, pow2(16), 64}}}}) {
    kernels::VulkanBackend device = open_backend(options_for(Rig::minimum));
    const kernels::Plan plan = kernels::plan_for(spec, operands, device.limits());
    const std::array values{device.upload(Matrix(operands[0]))};
    const auto operation = device.prepare({spec, operands});
    operation->sample_ms(spec, values, 1);  // some drivers compile within the first dispatch
    const double work_per_ms =
        kernels::work_of(plan.dispatches) / operation->sample_ms(spec, values, 1).front();
    EXPECT_LT(kernels::Pacer(device.identity().type).budget() / work_per_ms, 2000)
        << plan.dispatches[0].shader;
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
  // Under a cap no two buffers share an allocation, so the layer knows where each ends.
  vulkan::Options capped = options_for(Rig::minimum);
  capped.max_memory = pow2(30);
  // With each load guarded, Keccak alone would take most of a minute to compile.
  for (const Specimen& specimen : quick_specimens(HashId::poseidon2_goldilocks)) {
    // A guard loops over all the device's buffers, and with many of them lavapipe would end the shader's
    // loops.
    kernels::VulkanBackend device = open_backend(capped, validated);
    expect_every_spec_to_match(device, {specimen});
  }
  EXPECT_EQ(validated.validation_messages(), std::vector<std::string>{});

  // The layer does see an overrun.
  kernels::VulkanBackend device = open_backend(capped, validated);
  run_plan(device, affine_plan(9), {Matrix(words(9))}, words(8));
  EXPECT_FALSE(validated.validation_messages().empty());
}

}  // namespace
}  // namespace zkgpu::harness
