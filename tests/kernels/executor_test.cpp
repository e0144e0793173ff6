#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/data/random.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

using namespace kernels;

TEST(Executor, RunsDispatchesInOrderOnEveryRig) {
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
    const BufferId derived = plan.add_unfilled_table(4 * count);
    plan.setup = {affine(given, derived, count, 3, 1)};
    plan.dispatches = {affine(derived, result_buffer, count, 5, 2)};
    for (const Rig rig : rigs) {
      EXPECT_TRUE(same_elements(run_plan(backend(rig), plan, {}, table.shape()), affine_result(table)));
    }
  }
}

TEST(Executor, CutsCostlyWorkAndReportsItsProgress) {
  VulkanBackend device = open_backend(options_for(Rig::native));
  const Matrix operand = random_matrix(words(6400), 1);
  const auto cost = static_cast<uint64_t>(device.executor().pacer().budget() / 64 / 5);
  const auto operation = prepare(device, affine_plan(6400, cost), {operand.shape()}, operand.shape());

  std::vector<double> shares;
  const Outcome<Value> outcome =
      operation->run(any_spec, std::array{device.upload(operand)}, [&](uint64_t done, uint64_t total) {
        shares.push_back(static_cast<double>(done) / static_cast<double>(total));
      });
  EXPECT_TRUE(same_elements(device.download(*outcome.result), affine_result(operand)));
  ASSERT_GT(shares.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Executor, TakesItsOwnResultAsTheNextOperand) {
  const Matrix operand = random_matrix(words(1000), 1);
  Plan plan;
  plan.dispatches = {affine(operand_buffer(0), result_buffer, 1000, 1, 0)};
  const auto reverse = prepare(backend(), plan, {operand.shape()}, operand.shape());
  const Value once = *reverse->run(any_spec, std::array{backend().upload(operand)}, {}).result;
  EXPECT_EQ(backend().download(once).get(0), operand.get(999));
  EXPECT_TRUE(
      same_elements(backend().download(*reverse->run(any_spec, std::array{once}, {}).result), operand));
}

TEST(Executor, LogsTheTimeOfEachDispatch) {
  vulkan::Options options = options_for(Rig::tiny_slabs);
  int timed = 0;
  options.log = [&](const std::string& line) { timed += line.find(" ms  kernels/affine") != line.npos; };
  VulkanBackend device = open_backend(options);
  const auto operation = prepare(device, affine_plan(1000), {words(1000)}, words(1000));
  const std::array operands{device.upload(random_matrix(words(1000), 1))};
  EXPECT_GT(operation->sample_ms(any_spec, operands, 3).at(2), 0);
  operation->log_profile(any_spec, operands);
  EXPECT_EQ(timed, 2);
}

TEST(Executor, RefusesPlansThatTheDeviceCannotRun) {
  const auto run_changed = [](auto change) {
    Plan plan = affine_plan(8);
    change(plan.dispatches[0]);
    run_plan(backend(Rig::minimum), plan, random_operands({words(8)}), words(8));
  };
  EXPECT_THROW(run_changed([](Dispatch& dispatch) { dispatch.shader = "kernels/absent"; }), Error);
  EXPECT_THROW(run_changed([](Dispatch& dispatch) { dispatch.invocations = 129; }), Error);
  EXPECT_THROW(run_changed([](Dispatch& dispatch) { dispatch.arguments.resize(16, uint64_t{0}); }), Error);
}

}  // namespace
}  // namespace zkgpu::harness
