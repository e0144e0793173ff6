// What stands behind the C interface's opaque pointers, and how a call enters the engine.
#pragma once

#include <mutex>

#include "engine/api/zkgpu.h"
#include "engine/base/parallel.hpp"
#include "engine/protocols/groth16/prover.hpp"
#include "engine/protocols/merkle/prover.hpp"

namespace zkgpu::api {

// What a context and all its values share. The last of them closes the device.
struct Engine {
  Engine(unsigned thread_count, const Prover* chosen, Runner opened)
      : threads(thread_count),
        prover(chosen),
        runner(std::move(opened)),
        device_name(runner.identity().name) {}

  std::mutex mutex;
  ThreadPool threads;
  const Prover* prover;
  Runner runner;
  std::string device_name;
};

// Holds the engine for one call. Even copying or dropping its data needs this.
class Turn {
 public:
  explicit Turn(Engine& engine) : lock_(engine.mutex), threads_(&engine.threads) {}

 private:
  std::scoped_lock<std::mutex> lock_;
  ThreadPool::Use threads_;
};

// Keeps the exception that is being handled as this thread's last error, and returns its status.
zkgpu_status note_failure() noexcept;

zkgpu_status guarded(const auto& call) noexcept {
  try {
    call();
    return ZKGPU_OK;
  } catch (...) {
    return note_failure();
  }
}

template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw bad_input("{} is NULL", name);
  return *pointer;
}

// Runs `call` in a turn of the handle's engine.
zkgpu_status with_engine(const auto* handle, std::string_view name, const auto& call) noexcept {
  return guarded([&] {
    Engine& engine = *required(handle, name).engine;
    const Turn turn(engine);
    call(engine);
  });
}

// Does the same for a call that makes what a new handle holds.
template <class Handle>
zkgpu_status make_handle(const auto* from, std::string_view name, Handle** made, const auto& make) noexcept {
  if (made != nullptr) *made = nullptr;
  return with_engine(from, name, [&](Engine& engine) {
    Handle*& place = required(made, "the place for the result");
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): with_engine catches it.
    place = new Handle{from->engine, make(engine)};
  });
}

template <class Handle>
void free_handle(Handle* handle) noexcept {
  if (handle == nullptr) return;
  const std::shared_ptr<Engine> engine = handle->engine;  // the lock must outlive the handle
  const Turn turn(*engine);
  delete handle;
}

}  // namespace zkgpu::api

// NOLINTBEGIN(readability-identifier-naming): these are the C interface's names.
struct zkgpu_context {
  std::shared_ptr<zkgpu::api::Engine> engine;
};

struct zkgpu_value {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::Data data;
};

struct zkgpu_tree {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::MerkleTree tree;
};

struct zkgpu_groth16_key {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::Groth16Prover prover;
};
// NOLINTEND(readability-identifier-naming)
