#include "engine/api/engine.hpp"

#include <pthread.h>

#include <cstdlib>
#include <set>

namespace zkgpu::api {
namespace {

// The engines that are open. This is never destroyed, since a handle may be freed by the program's last
// destructor.
struct OpenEngines {
  std::mutex mutex;
  std::set<Engine*> all;
  std::once_flag exit_handler;
};

OpenEngines& open_engines() {
  static OpenEngines* const engines = [] {
    const auto unlock = [] { open_engines().mutex.unlock(); };
    pthread_atfork([] { open_engines().mutex.lock(); }, unlock, unlock);
    return new OpenEngines;
  }();
  return *engines;
}

// An engine whose lock is held is in a call, perhaps the very one that is exiting, and is left alone.
void drain_open_engines() {
  const std::scoped_lock listed(open_engines().mutex);
  for (Engine* engine : open_engines().all) {
    if (engine->is_inherited()) continue;
    if (const std::unique_lock lock(engine->mutex, std::try_to_lock); lock) engine->drain();
  }
}

}  // namespace

Engine::Engine(unsigned thread_count, const Prover* chosen, Runner opened, Log caller_log)
    : most_threads(thread_count),
      threads(thread_count),
      prover(chosen),
      runner(std::move(opened)),
      device(runner.identity()),
      log(std::move(caller_log)) {
  if (device.type == DeviceType::reference) return;
  // Exit handlers run last first, and the driver has registered its own by now.
  std::call_once(open_engines().exit_handler, [] { std::atexit(drain_open_engines); });
  const std::scoped_lock listed(open_engines().mutex);
  open_engines().all.insert(this);
}

Engine::~Engine() {
  const std::scoped_lock listed(open_engines().mutex);
  open_engines().all.erase(this);
}

void Engine::drain() noexcept {
  try {
    runner.wait();
  } catch (...) {  // NOLINT(bugprone-empty-catch): a device that has failed fails the next wait too
  }
}

}  // namespace zkgpu::api
