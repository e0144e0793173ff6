#include "engine/kernels/hash/doubles.hpp"

#include "engine/kernels/planner.hpp"
#include "engine/ops/merkle.hpp"
#include "tests/instances.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

const Problem tree{MerkleSpec{HashId::poseidon2_babybear, Leaves::rows, 0, 13},
                   {{FieldId::babybear, 8192, 9}}};

class Doubles : public testing::Test {
 protected:
  void SetUp() override {
    if (!backend().executor().device().info().can_try_doubles) GTEST_SKIP() << "the device has no doubles";
  }

  // With these limits even lavapipe counts as a GPU, and holds the trial.
  static vulkan::Options gpu_options() {
    return {.cache_directory = {}, .test = {.limits = vulkan::Limits{}}};
  }
};

std::vector<Hash> hashes_in_doubles() {
  std::vector<Hash> all = every_hash();
  std::erase_if(all, [](const Hash& hash) { return hash.sponge.design != Design::poseidon2_31; });
  return all;
}

// There are too many rows for teams, and the second matrix starts inside a block.
TEST_F(Doubles, BuildTrees) {
  for (const Hash& hash : hashes_in_doubles()) {
    const FieldId field = hash.data_field;
    const std::vector<Shape> shapes{{field, 8200, 5}, {field, 8200, 7, 3, Layout::columns}, {field, 4100, 2}};
    const MerkleSpec spec = merkle_spec({hash, sizes_of(shapes)});
    ASSERT_TRUE(kernels::uses_doubles(backend(Rig::doubles).best_plan({spec, shapes})));
    EXPECT_TRUE(matches_reference(spec, shapes, backend(Rig::doubles))) << hash.sponge.name;
  }
}

TEST_F(Doubles, PassTheirTrialAndLeaveNoMemoryTaken) {
  kernels::VulkanBackend device = open_backend(gpu_options());
  const uint64_t available = device.bytes_available();
  const kernels::TrialOfDoubles trial = kernels::try_doubles(device.executor()).value();
  EXPECT_TRUE(trial.exact);
  EXPECT_GT(std::min(trial.double_ms, trial.integer_ms), 0);
  EXPECT_EQ(device.bytes_available(), available);
}

// Doubling the constant that rounds a quotient makes it lose its last bit, as shorter doubles would.
TEST_F(Doubles, GiveWayToIntegersWhereTheyAreWrong) {
  const std::string_view name = "permute/trial.poseidon2_babybear_doubles";
  const std::vector<shaders::Shader> all = shaders::built_in();
  const std::span<const uint32_t> code = std::ranges::find(all, name, &shaders::Shader::name)->code;
  std::vector<uint32_t> spoilt(code.begin(), code.end());
  std::ranges::replace(spoilt, 0x4338'0000U, 0x4348'0000U);
  kernels::VulkanBackend device(instance(), best_device(instance()), gpu_options(),
                                std::array{shaders::Shader{name, spoilt}});

  EXPECT_FALSE(kernels::try_doubles(device.executor()).value().exact);
  EXPECT_FALSE(kernels::uses_doubles(device.best_plan(tree)));
  EXPECT_TRUE(matches_reference(tree.spec, tree.operands, device));
}

TEST_F(Doubles, GiveWayToIntegersWhereMemoryIsTooShortForATrial) {
  vulkan::Options options = gpu_options();
  options.max_memory = 1024;
  kernels::VulkanBackend device = open_backend(options);
  EXPECT_FALSE(kernels::uses_doubles(device.best_plan(tree)));
}

TEST_F(Doubles, GiveWayToIntegersWhereTheDriverRefusesTheTrial) {
  vulkan::Options options = gpu_options();
  options.test.fault = vulkan::Fault::out_of_memory;
  options.test.fault_after = 1;  // the first chance is to open the device
  kernels::VulkanBackend device = open_backend(options);
  EXPECT_FALSE(kernels::uses_doubles(device.best_plan(tree)));
  EXPECT_TRUE(matches_reference(tree.spec, tree.operands, device));
}

TEST_F(Doubles, AreTriedOnceAndOnlyForWorkThatMayGain) {
  std::vector<std::string> trials;
  vulkan::Options options = gpu_options();
  options.log = [&](const std::string& line) {
    if (line.starts_with("trial of doubles")) trials.push_back(line);
  };
  kernels::VulkanBackend device = open_backend(options);
  device.best_plan({MerkleSpec{HashId::tip5, Leaves::rows, 0, 13}, {{FieldId::goldilocks, 8192, 9}}});
  EXPECT_TRUE(trials.empty());
  device.best_plan(tree);
  const bool uses_doubles = kernels::uses_doubles(device.best_plan(tree));
  ASSERT_EQ(trials.size(), 1);
  EXPECT_EQ(uses_doubles, trials[0].ends_with("using doubles")) << trials[0];
}

TEST(TrialOfDoubles, FavoursThemOnlyWhereTheyAreExactAndFaster) {
  using Trial = kernels::TrialOfDoubles;
  EXPECT_TRUE((Trial{.exact = true, .integer_ms = 2, .double_ms = 1}.favours_doubles()));
  EXPECT_FALSE((Trial{.exact = true, .integer_ms = 1, .double_ms = 2}.favours_doubles()));
  EXPECT_FALSE((Trial{.exact = false, .integer_ms = 2, .double_ms = 1}.favours_doubles()));
}

}  // namespace
}  // namespace zkgpu::harness
