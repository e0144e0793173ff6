// What a context and all its values share. The last of them closes the device.
#pragma once

#include <unistd.h>

#include <mutex>

#include "engine/base/parallel.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu::api {

struct Engine {
  // Until it is destroyed, the program's exit waits for its work.
  Engine(unsigned thread_count, const Prover* chosen, Runner opened, Log caller_log);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Whether this process is a child of the one that opened the device. A child has none of the engine's
  // threads, and may have its lock for ever held, so it must not touch the engine.
  [[nodiscard]] bool is_inherited() const { return getpid() != owner; }
  // Waits for the work that is queued. A failure of that work is for the next call to report.
  void drain() noexcept;

  pid_t owner = getpid();
  std::mutex mutex;
  unsigned most_threads;  // 0 is one for each core
  ThreadPool threads;
  const Prover* prover;
  Runner runner;
  DeviceIdentity device;
  Log log;
};

// Holds the engine for one call. Even copying or dropping its data needs this.
class ContextLock {
 public:
  explicit ContextLock(Engine& engine) : engine_(engine), lock_(engine.mutex), threads_(&engine.threads) {}
  ContextLock(const ContextLock&) = delete;
  ContextLock& operator=(const ContextLock&) = delete;
  // A software driver compiles its shaders as it reaches them, with state that the program's exit may destroy
  // before any handler of ours runs. It gains nothing from a queue, so no call leaves it work.
  ~ContextLock() {
    if (engine_.device.type == DeviceType::software) engine_.drain();
  }

 private:
  Engine& engine_;
  std::scoped_lock<std::mutex> lock_;
  ThreadPool::Use threads_;
};

}  // namespace zkgpu::api
