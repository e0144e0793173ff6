#include <cstdlib>

#include "engine/base/error.hpp"
#include "engine/data/random.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/vulkan/scoped_variable.hpp"

namespace zkgpu::harness {
namespace {

using vulkan::Fault;

// Opens a device and uses every service: slabs, staging, a table, several submissions, the clock, a search.
void use_everything(const vulkan::Options& options, const vulkan::Instance& in) {
  static const Matrix operand = random_matrix(words(20'000), 1);
  static const Matrix expected = affine_result(operand);
  kernels::VulkanBackend device = open_backend(options, in);
  kernels::Plan plan =
      affine_plan(20'000, static_cast<uint64_t>(device.executor().pacer().budget() / 15'000));
  const kernels::BufferId table = plan.add_table(std::vector<std::byte>(64));
  plan.setup = {affine(table, plan.add_unfilled_table(64), 16, 3, 0)};

  const std::array operands{device.upload(operand)};
  const auto operation = prepare(device, plan, {operand.shape()}, operand.shape());
  EXPECT_GT(operation->sample_ms(any_spec, operands, 1).front(), 0);
  EXPECT_TRUE(same_elements(device.download(*operation->run(any_spec, operands, {}).result), expected));

  plan.dispatches = {affine(table, kernels::found_buffer, 1, 3, 42)};
  EXPECT_EQ(prepare(device, plan, {}, std::nullopt)->run(any_spec, {}, {}).found, 42);
}

// Strikes at the first chance, then the second, and so on until the work has no chance left. The validation
// layers watch what is destroyed on the way out.
void expect_one_clear_line_at_every_chance(Fault fault, Failure failure, std::string_view cause) {
  static const vulkan::Instance validated(vulkan::Validation::synchronisation);
  vulkan::Options options = options_for(Rig::minimum);
  options.test = {.limits = options.test.limits, .optional_features = false, .fault = fault};
  options.test.limits->slab_bytes = 64 << 10;
  for (int passes_in_a_row = 0;; ++options.test.fault_after) {
    try {
      // The pool gets over one refusal by giving up idle memory, so a pass is not yet the end.
      use_everything(options, validated);
      if (++passes_in_a_row == 4) break;
    } catch (const Error& error) {
      passes_in_a_row = 0;
      const std::string_view message = error.what();
      ASSERT_EQ(error.failure(), failure) << message;
      ASSERT_NE(message.find(cause), message.npos) << message;
      ASSERT_EQ(message.find('\n'), message.npos) << message;
    }
  }
  EXPECT_GT(options.test.fault_after, 10);
  EXPECT_EQ(validated.validation_messages(), std::vector<std::string>{});
  testing::Test::RecordProperty("faults", std::to_string(options.test.fault_after));
}

TEST(Faults, ExhaustedMemoryIsReportedWhereverItStrikes) {
  expect_one_clear_line_at_every_chance(Fault::out_of_memory, Failure::device_memory, "ran out of memory");
}

TEST(Faults, ALostDeviceIsReportedWhereverItStrikes) {
  expect_one_clear_line_at_every_chance(Fault::device_lost, Failure::device_lost, "was lost");
}

TEST(Faults, EveryUnfinishedSubmissionIsNoticed) {
  expect_one_clear_line_at_every_chance(Fault::unfinished, Failure::device_lost, "dropped work");
}

TEST(Faults, NothingIsTrustedAfterDroppedWork) {
  vulkan::Options options = options_for(Rig::native);
  options.test = {.fault = Fault::unfinished, .fault_after = 1};
  kernels::VulkanBackend device = open_backend(options);
  const Value earlier = device.upload(Matrix(words(8)));
  device.wait();
  device.upload(Matrix(words(8)));
  EXPECT_THROW(device.wait(), Error);
  EXPECT_THROW(device.download(earlier), Error);
}

TEST(Faults, AFailedAllocationLeavesTheDeviceUsable) {
  vulkan::Options options = options_for(Rig::tiny_slabs);
  options.test.fault = Fault::out_of_memory;
  options.max_memory = 1 << 20;
  options.test.fault_after = 3;
  kernels::VulkanBackend device = open_backend(options);
  const uint64_t available = device.bytes_available();
  const Matrix operand = random_matrix(words(2000), 1);
  EXPECT_THROW(device.upload(operand), Error);
  EXPECT_EQ(device.bytes_available(), available);
  EXPECT_TRUE(
      same_elements(run_plan(device, affine_plan(2000), {operand}, words(2000)), affine_result(operand)));
}

// In a new process, since the dynamic linker reads its variables once.
void expect_no_devices_with(const char* variable, const std::string& value, const char* cause) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedVariable changed(variable, value);
  const auto open_a_device = [] {
    try {
      vulkan::Device device(vulkan::Instance(), 0, {});
    } catch (const Error& error) {
      std::fputs(error.what(), stderr);
      std::_Exit(error.failure() == Failure::system ? 3 : 1);
    }
  };
  EXPECT_EXIT(open_a_device(), testing::ExitedWithCode(3), cause);
}

TEST(Faults, NoDriverMeansNoDevices) {
  expect_no_devices_with("VK_DRIVER_FILES", "/no/such/driver.json", "no Vulkan driver offers a device");
}

TEST(Faults, NoLoaderMeansNoDevices) {
  expect_no_devices_with("LD_LIBRARY_PATH", BROKEN_LOADER_FOLDER, "the Vulkan loader could not be opened");
}

TEST(Faults, AnIndexPastTheListIsRefused) {
  EXPECT_THROW(vulkan::Device(instance(), instance().devices().size(), {}), Error);
}

}  // namespace
}  // namespace zkgpu::harness
