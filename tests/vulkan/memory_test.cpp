#include <cstring>

#include "engine/base/control_groups.hpp"
#include "engine/base/error.hpp"
#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/runner/runner.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"
#include "tests/matrices.hpp"

namespace zkgpu::harness {
namespace {

kernels::VulkanBackend backend_with_slabs_of(uint64_t bytes) {
  vulkan::Options options = options_for(Rig::minimum);
  options.test.limits->slab_bytes = bytes;
  return open_backend(options);
}

// A kernel reads what was uploaded and writes what is downloaded, so that two faults cannot cancel.
TEST(Transfers, CarryEverySizeAcrossPiecesAndSlabs) {
  kernels::VulkanBackend in_slabs = backend_with_slabs_of(256 << 10);
  for (const uint64_t count : {1, 16384, 16385, 131072, 131073, 700'001}) {
    const Matrix operand = random_matrix(words(count), count);
    const Matrix expected = affine_result(operand);
    EXPECT_TRUE(same_elements(run_plan(backend(), affine_plan(count), {operand}, words(count)), expected));
    EXPECT_TRUE(same_elements(run_plan(in_slabs, affine_plan(count), {operand}, words(count)), expected));
  }
}

TEST(Transfers, StreamWholeElementsInOrder) {
  const Matrix matrix = random_matrix({FieldId::bn254, 600'001}, 1);
  std::span<const std::byte> left = matrix.bytes();
  int pieces = 0;
  backend().stream(backend().upload(matrix), [&](std::span<const std::byte> piece) {
    ASSERT_LE(piece.size(), left.size());
    EXPECT_EQ(piece.size() % 32, 0);
    EXPECT_EQ(std::memcmp(piece.data(), left.data(), piece.size()), 0);
    left = left.subspan(piece.size());
    ++pieces;
  });
  EXPECT_TRUE(left.empty());
  EXPECT_GT(pieces, 3);
}

TEST(Transfers, GoOnAfterASinkHasThrown) {
  const Value first = backend().upload(random_matrix(words(600'000), 1));
  EXPECT_THROW(backend().stream(first, [](auto) { throw system_failure("the pipe is closed"); }), Error);
  const Matrix second = random_matrix(words(600'000), 2);
  EXPECT_TRUE(same_elements(backend().download(backend().upload(second)), second));
}

TEST(Transfers, PickRowsFromEitherLayout) {
  const std::vector<uint64_t> rows{6, 0, 1, 2, 6, 4};
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const Matrix matrix = random_matrix({FieldId::goldilocks, 7, 150, 3, layout}, 1);
    for (const Rig rig : rigs) {
      const Value value = backend(rig).upload(matrix);
      // A few rows of one value are copied, and all else is gathered by a shader.
      EXPECT_TRUE(same_elements(backend(rig).download_rows(std::array{Selection<Value>{value, rows}}).at(0),
                                select_rows(matrix, rows)));
      const std::vector<uint64_t> more(70, 5);
      const std::vector<Matrix> picked = backend(rig).download_rows(
          std::array{Selection<Value>{value, more}, Selection<Value>{value, rows}});
      EXPECT_TRUE(same_elements(picked.at(0), select_rows(matrix, more)));
      EXPECT_TRUE(same_elements(picked.at(1), select_rows(matrix, rows)));
      EXPECT_THROW(backend(rig).download_rows(std::array{Selection<Value>{value, {7}}}), Error);
    }
  }
}

vulkan::Options with_few_allocations(std::optional<uint64_t> cap) {
  vulkan::Options options = options_for(Rig::minimum);
  options.test.limits->allocations = 100;
  options.max_memory = cap;
  return options;
}

TEST(Memory, RunsOutWithTheDevicesAllocationsAndTheRunnerThenMakesRoom) {
  const Matrix column = random_matrix({FieldId::babybear, 100'000}, 1);
  kernels::VulkanBackend device = open_backend(with_few_allocations({}));
  std::vector<Value> held;
  EXPECT_FAILURE(while (held.size() < 100) held.push_back(device.upload(column)), device_memory,
                 "only 100 allocations");
  EXPECT_TRUE(same_elements(device.download(held.back()), column));

  Runner runner(std::make_unique<kernels::VulkanBackend>(instance(), best_device(instance()),
                                                         with_few_allocations({})));
  std::vector<Data> copies{column};
  while (copies.size() < 150)
    copies.push_back(*runner.run(RowRangeSpec{0, 100'000}, {&copies.back(), 1}).result);
  EXPECT_TRUE(same_elements(copies.back().matrix(), column));
}

TEST(Memory, SmallBuffersShareBlocksWithinACapOnceAllocationsRunShort) {
  kernels::VulkanBackend device = open_backend(with_few_allocations(pow2(23)));
  std::vector<Value> held;
  while (held.size() < 500) held.push_back(device.upload(Matrix(words(256))));
  EXPECT_LE(device.executor().device().allocations_made(), 51);
  EXPECT_LT(device.bytes_available(), pow2(23) - pow2(21));
  held.clear();
  EXPECT_EQ(device.bytes_available(), pow2(23));
}

TEST(Memory, IsCountedAgainstTheCapToTheByte) {
  vulkan::Options options = options_for(Rig::tiny_slabs);
  options.max_memory = 4096 + 32;
  kernels::VulkanBackend device = open_backend(options);
  {
    const Value four_slabs_and_their_table = device.upload(Matrix(words(1024)));
    EXPECT_EQ(device.bytes_available(), 0);
    try {
      device.upload(Matrix(words(1)));
      ADD_FAILURE() << "the cap was passed";
    } catch (const Error& error) {
      EXPECT_EQ(error.failure(), Failure::device_memory);
      EXPECT_TRUE(std::string_view(error.what()).ends_with("32 bytes are needed and 0 are available"));
    }
  }
  EXPECT_EQ(device.bytes_available(), 4096 + 32);
}

TEST(Memory, SmallBuffersShareAllocations) {
  kernels::VulkanBackend device = open_backend(options_for(Rig::native));
  std::vector<Value> values;
  for (uint64_t seed = 0; seed < 5000; ++seed)
    values.push_back(device.upload(random_matrix(words(1 + seed % 100), seed)));
  EXPECT_LE(device.executor().device().allocations_made(), 2);
  for (uint64_t seed = 0; seed < values.size(); seed += 97) {
    EXPECT_TRUE(same_elements(device.download(values[seed]), random_matrix(words(1 + seed % 100), seed)));
  }
}

TEST(Memory, IdleSlabsGiveWayToOtherSizes) {
  vulkan::Options options = options_for(Rig::native);
  options.max_memory = 1 << 20;
  kernels::VulkanBackend device = open_backend(options);
  for (const uint64_t count : {80'000, 70'000, 80'000, 100}) {
    const Matrix operand = random_matrix(words(count), count);
    EXPECT_TRUE(
        same_elements(run_plan(device, affine_plan(count), {operand}, words(count)), affine_result(operand)));
  }
}

// A proof's kernels each take scratch of another size, and together several times what any one of them does.
TEST(Memory, ARoundOfKernelsIsAllocatedOnce) {
  vulkan::Options options = options_for(Rig::native);
  options.test.poison_memory = false;
  kernels::VulkanBackend opened = open_backend(options);
  vulkan::Device& device = opened.executor().device();
  for (int round = 0; round < 3; ++round) {
    for (const uint64_t mebibytes : {44, 43, 66, 42}) device.allocate(mebibytes << 20);
  }
  EXPECT_EQ(device.allocations_made(), 4);
}

// The plan reads scratch that nothing has written, and so shows what the memory's last owner left there.
TEST(Memory, IsClearedAfterASecret) {
  vulkan::Options options = options_for(Rig::native);
  options.test.poison_memory = false;
  for (const uint64_t count : {100, 100'000}) {
    for (const bool wiping : {false, true}) {
      kernels::VulkanBackend device = open_backend(options);
      const Matrix secret = random_matrix(words(count), 1);
      device.set_wiping(wiping);
      device.upload(secret);
      device.set_wiping(false);
      kernels::Plan plan;
      const kernels::BufferId unwritten = plan.add_scratch(4 * count), reversed = plan.add_scratch(4 * count);
      plan.dispatches = {affine(unwritten, reversed, count, 1, 0),
                         affine(reversed, kernels::result_buffer, count, 1, 0)};
      EXPECT_TRUE(
          same_elements(run_plan(device, plan, {}, words(count)), wiping ? Matrix(words(count)) : secret));
    }
  }
}

TEST(Memory, LeavesTheDriverAShareOfTheHeap) {
  const uint64_t heap = instance().devices()[best_device(instance())].memory_bytes;
  const kernels::VulkanBackend device = open_backend(options_for(Rig::minimum));
  EXPECT_LT(device.bytes_available(), heap);
  EXPECT_GT(device.bytes_available(), std::min(heap, memory_allowance() / 2) / 8 * 7);
}

}  // namespace
}  // namespace zkgpu::harness
