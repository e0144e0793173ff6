#include <algorithm>

#include "engine/math/error.hpp"
#include "engine/ops/random.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

using namespace kernels;

TEST(Executor, RunsStepsInOrderOnEveryRig) {
  for (const Rig rig : rigs) {
    for (const uint64_t count : {1, 255, 256, 257, 5000}) {
      const Matrix operand = random_matrix(words(count), count);
      EXPECT_TRUE(same_elements(run_plan(backend(rig), affine_plan(count), {operand}, operand.shape()),
                                affine_result(operand)));
    }
  }
}

TEST(Executor, UploadsTablesAndRunsTheSetupFirst) {
  for (const uint64_t count : {3, 700, 20000}) {
    const Matrix table = random_matrix(words(count), 1);
    Plan plan;
    const BufferId given = plan.add_table({table.bytes().begin(), table.bytes().end()});
    const BufferId derived = plan.add_scratch(4 * count);
    plan.setup = {affine(given, derived, count, 3, 1)};
    plan.steps = {affine(derived, result_buffer, count, 5, 2)};
    for (const Rig rig : rigs) {
      EXPECT_TRUE(same_elements(run_plan(backend(rig), plan, {}, table.shape()), affine_result(table)));
    }
  }
}

TEST(Executor, CutsCostlyWorkAndReportsItsProgress) {
  VulkanBackend device = open_backend(options_for(Rig::native));
  const Matrix operand = random_matrix(words(6400), 1);
  const auto cost = static_cast<uint64_t>(device.executor().pacer().budget() / 64 / 5);
  const auto operation =
      device.prepare(affine_plan(6400, cost), std::array{operand.shape()}, operand.shape());

  std::vector<double> shares;
  const Outcome outcome =
      operation->run(std::array{device.upload(operand)}, [&](uint64_t done, uint64_t total) {
        shares.push_back(static_cast<double>(done) / static_cast<double>(total));
      });
  EXPECT_TRUE(same_elements(device.download(outcome.result), affine_result(operand)));
  ASSERT_GT(shares.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Executor, TakesItsOwnResultAsTheNextOperand) {
  const Matrix operand = random_matrix(words(1000), 1);
  Plan plan;
  plan.steps = {affine(operand_buffer(0), result_buffer, 1000, 1, 0)};
  const auto reverse = backend().prepare(plan, std::array{operand.shape()}, operand.shape());
  const Value once = reverse->run(std::array{backend().upload(operand)}, {}).result;
  EXPECT_EQ(backend().download(once).get(0), operand.get(999));
  EXPECT_TRUE(same_elements(backend().download(reverse->run(std::array{once}, {}).result), operand));
}

TEST(Executor, LogsTheTimeOfEachDispatchOnce) {
  vulkan::Options options = options_for(Rig::tiny_slabs);
  int timed = 0;
  options.log = [&](const std::string& line) { timed += line.find(" ms  kernels/affine") != line.npos; };
  VulkanBackend device = open_backend(options);
  const auto operation = device.prepare(affine_plan(1000), std::array{words(1000)}, words(1000));
  const std::array operands{device.upload(random_matrix(words(1000), 1))};
  EXPECT_GT(operation->time_ms(operands), 0);
  EXPECT_GT(operation->time_ms(operands), 0);
  EXPECT_EQ(timed, 2);
}

TEST(Executor, RefusesPlansThatTheDeviceCannotRun) {
  const auto run_changed = [](auto change) {
    Plan plan = affine_plan(8);
    change(plan.steps[0]);
    run_plan(backend(Rig::minimum), plan, random_operands({words(8)}), words(8));
  };
  EXPECT_THROW(run_changed([](Dispatch& step) { step.shader = "kernels/absent"; }), Error);
  EXPECT_THROW(run_changed([](Dispatch& step) { step.invocations = 129; }), Error);
  EXPECT_THROW(run_changed([](Dispatch& step) { step.arguments.resize(16, uint64_t{0}); }), Error);
}

}  // namespace
}  // namespace zkgpu::harness
