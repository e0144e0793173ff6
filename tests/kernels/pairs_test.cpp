#include <algorithm>

#include "engine/kernels/points/pairs.hpp"
#include "engine/reference/backend.hpp"
#include "engine/runner/runner.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/matrices.hpp"

namespace zkgpu::harness {
namespace {

// Returns the trial's code with each shuffle XOR made a plain shuffle, as if subgroups had another order.
std::vector<uint32_t> mispaired_trial(std::string_view name) {
  constexpr uint32_t header_words = 5, plain_shuffle = 345, shuffle_xor = 346;
  const std::vector<shaders::Shader> all = shaders::built_in();
  const std::span<const uint32_t> honest = std::ranges::find(all, name, &shaders::Shader::name)->code;
  std::vector<uint32_t> code(honest.begin(), honest.end());
  for (size_t at = header_words; at < code.size(); at += code[at] >> 16) {
    if ((code[at] & 0xffff) == shuffle_xor) code[at] += plain_shuffle - shuffle_xor;
  }
  return code;
}

void expect_fallback(const vulkan::Options& options, std::span<const shaders::Shader> shaders,
                     std::string_view cause) {
  const Group group = g2(FieldId::bn254);
  const std::vector<Shape> operands{{group.curve, 3}, Shape{group, 3}};
  std::vector<std::string> notices;
  kernels::VulkanBackend helped(
      instance(), best_device(instance()), options, shaders,
      {reference::make_backend(), [&](std::string_view line) { notices.emplace_back(line); }});
  EXPECT_TRUE(matches_reference(MsmSpec{}, operands, helped));
  EXPECT_TRUE(matches_reference(SubgroupCheckSpec{}, {operands[1]}, helped));
  ASSERT_EQ(notices.size(), 1);
  EXPECT_NE(notices[0].find(cause), std::string::npos) << notices[0];

  kernels::VulkanBackend alone(instance(), best_device(instance()), options, shaders);
  EXPECT_FAILURE(run(alone, MsmSpec{}, random_operands(operands)), system, cause);
  EXPECT_TRUE(matches_reference(MsmSpec{}, {operands[0], Shape{g1(group.curve), 3}}, alone));
}

TEST(Pairs, PassTheirTrialHere) { EXPECT_EQ(kernels::fault_of_pairs(backend().executor()), ""); }

TEST(Pairs, AFullDeviceMakesRoomForTheTrial) {
  vulkan::Options options = options_for(Rig::native);
  options.max_memory = pow2(20);
  Runner runner(std::make_unique<kernels::VulkanBackend>(instance(), best_device(instance()), options));
  const Data filling = Matrix({FieldId::babybear, pow2(18)}), infinity = Matrix({g2(FieldId::bn254), 1});
  runner.make_resident({&filling, 1});
  EXPECT_FALSE(runner.run(SubgroupCheckSpec{}, {&infinity, 1}).found);
}

TEST(Pairs, TheReferenceTakesOverWhereTheTrialFails) {
  const std::string name = kernels::plan_trial_of_pairs({}).dispatches[0].shader;
  const std::vector<uint32_t> code = mispaired_trial(name);
  expect_fallback(options_for(Rig::native), std::array{shaders::Shader{name, code}}, "failed their test");
}

TEST(Pairs, TheReferenceTakesOverWhereThereAreNoShuffles) {
  vulkan::Options options = options_for(Rig::minimum);
  options.test.limits->lacks_shuffles = true;
  expect_fallback(options, {}, "no subgroup shuffles");
}

}  // namespace
}  // namespace zkgpu::harness
