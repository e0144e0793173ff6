#include "engine/kernels/run/pacer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "engine/vulkan/commands.hpp"

namespace zkgpu::kernels {
namespace {

Dispatch dispatch_of(uint64_t groups, uint64_t cost) { return {"any", 100, {}, {}, groups, cost}; }

TEST(SubmissionCutter, CoversEveryGroupOnceWithinTheLimits) {
  const std::vector dispatches{dispatch_of(0, 1), dispatch_of(1'000'000, 1),         dispatch_of(7, 3000),
                               dispatch_of(0, 1), dispatch_of(uint64_t{5} << 32, 1), dispatch_of(0, 1)};
  for (const uint32_t max_groups : {65535U, 0x7fffffffU}) {
    constexpr Instructions budget = 3e9;
    std::vector<uint64_t> covered(dispatches.size());
    size_t last = 0;
    for (SubmissionCutter cutter(dispatches, max_groups); !cutter.done();) {
      const Submission submission = cutter.next(budget);
      ASSERT_LE(submission.ranges.size(), vulkan::max_batches);
      Instructions work = 0;
      for (const GroupRange& range : submission.ranges) {
        ASSERT_TRUE(range.groups > 0 && range.groups <= max_groups);
        ASSERT_GE(range.dispatch, std::exchange(last, range.dispatch));
        ASSERT_EQ(range.first_group, covered[range.dispatch]);
        covered[range.dispatch] += range.groups;
        work += 100.0 * range.groups * dispatches[range.dispatch].cost;
      }
      ASSERT_LE(work, budget);
    }
    EXPECT_TRUE(std::ranges::equal(covered, dispatches, {}, {}, &Dispatch::groups));
  }
}

TEST(SubmissionCutter, KeepsSmallWorkTogetherAndStillAdvancesOnNoBudget) {
  const std::vector dispatches{dispatch_of(10, 1), dispatch_of(10, 1)};
  EXPECT_EQ(SubmissionCutter(dispatches, 65535).next(2000).ranges.size(), 2);
  const Submission least = SubmissionCutter(dispatches, 65535).next(0);
  ASSERT_EQ(least.ranges.size(), 1);
  EXPECT_EQ(least.ranges[0].groups, 1);
}

TEST(Pacer, SettlesUnderTheLimitOnFasterAndSlowerDevices) {
  for (const double speed : {0.02, 1.0, 30.0, 2000.0}) {
    Pacer pacer(DeviceType::discrete);
    const double work_per_ms = speed * pacer.budget() / Pacer::limit_ms;
    for (int submission = 0; submission < 8; ++submission) {
      const double ms = pacer.budget() / work_per_ms;
      EXPECT_TRUE(submission < 2 || ms <= Pacer::limit_ms) << ms << " ms at speed " << speed;
      pacer.observe(pacer.budget(), ms);
    }
    EXPECT_GT(pacer.budget() / work_per_ms, Pacer::limit_ms / 4);
  }
}

}  // namespace
}  // namespace zkgpu::kernels
