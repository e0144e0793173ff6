#include "engine/base/parallel.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <barrier>
#include <set>

#include "engine/base/error.hpp"

namespace zkgpu {
namespace {

TEST(ThreadPool, GivesEachItemToOneRangeInLoopAfterLoop) {
  ThreadPool pool(5);
  const ThreadPool::Use use(&pool);
  for (uint64_t count = 0; count < 2000; ++count) {
    std::vector<int> visits(count);
    parallel_ranges(count, 7, [&](uint64_t begin, uint64_t end) {
      parallel_ranges(end - begin, 2, [&](uint64_t from, uint64_t to) {
        for (uint64_t i = from; i < to; ++i) ++visits[begin + i];
      });
    });
    ASSERT_EQ(std::ranges::count(visits, 1), count);
  }
}

TEST(ThreadPool, UsesJustTheThreadsThatItIsAllowed) {
  for (const unsigned threads : {1U, 3U}) {
    ThreadPool pool(threads);
    const ThreadPool::Use use(&pool);
    std::barrier all_at_once(threads);
    std::vector<std::thread::id> workers(4 * threads);
    parallel_ranges(workers.size(), 1, [&](uint64_t item, uint64_t /*end*/) {
      workers[item] = std::this_thread::get_id();
      all_at_once.arrive_and_wait();
    });
    EXPECT_EQ(std::set(workers.begin(), workers.end()).size(), threads);
  }
}

TEST(ThreadPool, ThrowsAFailureOnTheCallersThreadAndGoesOn) {
  ThreadPool pool(3);
  const ThreadPool::Use use(&pool);
  const auto fail_at = [](uint64_t bad) {
    parallel_ranges(1000, 1, [=](uint64_t item, uint64_t /*end*/) {
      if (item == bad) throw bad_input("item {}", item);
    });
  };
  EXPECT_STREQ(failure_in([&] { fail_at(777); }).value().what(), "item 777");
  EXPECT_FALSE(failure_in([&] { fail_at(1000); }));
}

}  // namespace
}  // namespace zkgpu
