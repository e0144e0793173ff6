#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

namespace zkgpu {

using RangeAction = std::function<void(uint64_t begin, uint64_t end)>;

// Calls `action` for ranges of at most `grain` items that together cover [0, count), on this thread and on
// the pool that it is using, if any. The first exception ends the loop, and is thrown again here.
void parallel_ranges(uint64_t count, uint64_t grain, const RangeAction& action);

// Returns how many threads that runs on, at most.
size_t thread_count();

// Returns the least index in [begin, end) that passes the test, which runs as in parallel_ranges.
template <class Test>
std::optional<uint64_t> find_first(uint64_t begin, uint64_t end, uint64_t grain, const Test& passes) {
  std::atomic<uint64_t> least = end;
  parallel_ranges(end - begin, grain, [&](uint64_t from, uint64_t to) {
    for (uint64_t i = begin + from; i < begin + to && i < least; ++i) {
      if (!passes(i)) continue;
      uint64_t seen = least;
      while (i < seen && !least.compare_exchange_weak(seen, i)) {
      }
    }
  });
  return least < end ? std::optional<uint64_t>(least) : std::nullopt;
}

// Copies on several threads, since one is slower than the bus, above all where it must fault the pages in.
void copy_in_parallel(std::span<const std::byte> from, std::span<std::byte> to);

// Returns the grain for items that each cost about so many field operations.
constexpr uint64_t grain_for(uint64_t operations) { return (uint64_t{1} << 16) / operations + 1; }

// Threads that start when a loop first needs them, and sleep between loops. Where the system has none to
// spare, the pool makes do with fewer; OpenMP and oneTBB would end the process, which may not be ours.
class ThreadPool {
 public:
  // While it lives, the loops of the thread that made it run on the pool. A pool serves one thread at a time.
  class Use {
   public:
    explicit Use(ThreadPool* pool);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

   private:
    ThreadPool* earlier_;
  };

  // `threads` counts the caller's own. 0 means one for each core that the process may use.
  explicit ThreadPool(unsigned threads = 0);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

 private:
  friend void parallel_ranges(uint64_t count, uint64_t grain, const RangeAction& action);

  friend size_t thread_count();

  struct Loop;

  void share(Loop& loop);
  void start_helpers(uint64_t wanted);
  void help();
  void await(std::condition_variable& event, const std::function<bool()>& happened);
  void announce(std::condition_variable& event);

  size_t most_helpers_;
  std::vector<std::thread> helpers_;
  std::atomic<Loop*> loop_ = nullptr;
  std::atomic<uint64_t> loops_begun_ = 0;
  std::atomic<unsigned> helping_ = 0;
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::condition_variable begun_, helped_;
};

}  // namespace zkgpu
