#include "engine/base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <exception>
#include <utility>

#include "engine/base/bits.hpp"
#include "engine/base/control_groups.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/wipe.hpp"

namespace zkgpu {

namespace {

thread_local ThreadPool* pool_in_use = nullptr;

// Loops often follow each other closely, as for the pieces of a transfer, and waking a thread takes this
// long.
constexpr double wakeful_ms = 0.2;

unsigned visible_cores() {
#ifdef CPU_COUNT
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

unsigned usable_cores() {
  return static_cast<unsigned>(std::min<uint64_t>(visible_cores(), core_allowance()));
}

// A signal that is sent to the process belongs to the program's own threads.
void block_signals() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fault : {SIGBUS, SIGSEGV, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

}  // namespace

struct ThreadPool::Loop {
  uint64_t count;
  uint64_t grain;
  const RangeAction& action;
  std::atomic<uint64_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure{};
  bool is_secret = SecretWork::is_on_this_thread();

  [[gnu::noinline]] void take_ranges() noexcept {
    try {
      for (uint64_t begin = 0; !failed && (begin = next.fetch_add(grain)) < count;) {
        action(begin, std::min(count, begin + grain));
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
};

size_t thread_count() { return pool_in_use == nullptr ? 1 : pool_in_use->most_helpers_ + 1; }

void parallel_ranges(uint64_t count, uint64_t grain, const RangeAction& action) {
  ThreadPool::Loop loop{count, grain, action};
  if (pool_in_use != nullptr && count > grain) {
    pool_in_use->share(loop);
  } else {
    loop.take_ranges();
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

ThreadPool::Use::Use(ThreadPool* pool) : earlier_(std::exchange(pool_in_use, pool)) {}

ThreadPool::Use::~Use() { pool_in_use = earlier_; }

ThreadPool::ThreadPool(unsigned threads) : most_helpers_((threads > 0 ? threads : usable_cores()) - 1) {}

ThreadPool::~ThreadPool() {
  closing_ = true;
  announce(begun_);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::share(Loop& loop) {
  const Use inner_loops_run_alone(nullptr);
  loop_ = &loop;
  ++loops_begun_;
  announce(begun_);
  start_helpers(ceil_div(loop.count, loop.grain) - 1);
  loop.take_ranges();
  // A helper is counted before it looks for the loop, so none can find it once this wait is over.
  loop_ = nullptr;
  await(helped_, [this] { return helping_ == 0; });
}

void ThreadPool::start_helpers(uint64_t wanted) {
  try {
    while (helpers_.size() < std::min<uint64_t>(wanted, most_helpers_))
      helpers_.emplace_back([this] { help(); });
  } catch (const std::exception&) {
    most_helpers_ = helpers_.size();
  }
}

void ThreadPool::help() {
  block_signals();
  for (uint64_t seen = 0; !closing_;) {
    seen = loops_begun_;
    ++helping_;
    if (Loop* loop = loop_) {
      loop->take_ranges();
      if (loop->is_secret) wipe_stack();
    }
    if (--helping_ == 0) announce(helped_);
    await(begun_, [&] { return loops_begun_ != seen || closing_; });
  }
}

void ThreadPool::await(std::condition_variable& event, const std::function<bool()>& happened) {
  for (const Stopwatch waiting; waiting.elapsed_ms() < wakeful_ms; std::this_thread::yield()) {
    if (happened()) return;
  }
  std::unique_lock lock(mutex_);
  event.wait(lock, [&] { return happened(); });
}

// With the lock, no thread is between testing its condition and falling asleep.
void ThreadPool::announce(std::condition_variable& event) {
  const std::scoped_lock lock(mutex_);
  event.notify_all();
}

void copy_in_parallel(std::span<const std::byte> from, std::span<std::byte> to) {
  // Small amounts are not worth starting the other threads for.
  constexpr uint64_t small_bytes = 2 << 20, block_bytes = 256 << 10;
  parallel_ranges(from.size(), from.size() <= small_bytes ? small_bytes : block_bytes,
                  [&](uint64_t begin, uint64_t end) { std::memcpy(&to[begin], &from[begin], end - begin); });
}

}  // namespace zkgpu
