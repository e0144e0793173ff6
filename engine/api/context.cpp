// Contexts, and failures as statuses.
#include "engine/api/arguments.hpp"
#include "engine/base/text.hpp"
#include "engine/runner/devices.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

// An array needs no memory when there is none left, and no destructor, which would keep the library from
// unloading.
thread_local std::array<char, 1024> last_error{};

zkgpu_status status_of(Failure failure) {
  switch (failure) {
    case Failure::check:
      return ZKGPU_CHECK_FAILED;
    case Failure::input:
      return ZKGPU_BAD_INPUT;
    case Failure::host_memory:
    case Failure::device_memory:
      return ZKGPU_OUT_OF_MEMORY;
    case Failure::device_lost:
      return ZKGPU_DEVICE_LOST;
    case Failure::system:
    case Failure::closed_pipe:
      break;
  }
  return ZKGPU_SYSTEM;
}

void keep_message(std::string_view line) {
  last_error.at(line.copy(last_error.data(), last_error.size() - 1)) = 0;
}

const Prover* prover_named(const char* name) {
  if (name == nullptr) return nullptr;
  if (const Prover* prover = find_named(provers, lower_case(name))) return prover;
  throw bad_input("is no prover; choose {}", alternatives(names_in(provers)))
      .about(parameter::prover, quote(name));
}

DeviceRequest request_of(const zkgpu_context_options& given) {
  DeviceRequest request{.verifies = flag_of(given.verify, "verify")};
  if (given.device != nullptr) request.choice = given.device;
  if (given.max_memory_bytes > 0) request.max_memory_bytes = given.max_memory_bytes;
  if (given.cache_folder != nullptr) request.cache_folder = given.cache_folder;
  if (given.log != nullptr) {
    request.log = [log = given.log, user = given.user](std::string_view line) {
      log(user, escape(line).c_str());
    };
  }
  return request;
}

}  // namespace

zkgpu_status zkgpu::api::note_failure() noexcept {
  try {
    const Error error = current_error();
    keep_message(escape(error.what(), last_error.size() / 2));
    return status_of(error.failure());
  } catch (...) {
    keep_message("out of host memory");
    return ZKGPU_OUT_OF_MEMORY;
  }
}

const char* zkgpu_last_error() { return last_error.data(); }

const char* zkgpu_version() { return ZKGPU_VERSION; }

zkgpu_status zkgpu_open(const zkgpu_context_options* options, zkgpu_context** context) {
  return guarded([&] {
    required(context, "the place for the context") = nullptr;
    const auto given = read_options(options);
    const Prover* prover = prover_named(given.like);
    const DeviceRequest request = request_of(given);
    Runner runner = open_runner(request);
    runner.set_policy({.verify = request.verifies});
    *context = new zkgpu_context{std::make_shared<Engine>(given.threads, prover, std::move(runner))};
  });
}

const char* zkgpu_device_name(const zkgpu_context* context) {
  return context == nullptr ? "" : context->engine->device_name.c_str();
}

zkgpu_status zkgpu_wait(zkgpu_context* context) {
  return with_engine(context, "the context", [](Engine& engine) { engine.runner.wait(); });
}

void zkgpu_close(zkgpu_context* context) { free_handle(context); }
