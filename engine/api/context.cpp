// Opening and closing a context.
#include "engine/api/arguments.hpp"
#include "engine/base/text.hpp"
#include "engine/runner/devices.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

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
    request.notice = request.log = [log = given.log, user = given.user](std::string_view line) {
      log(user, escape(line).c_str());
    };
  }
  return request;
}

}  // namespace

const char* zkgpu_version() { return ZKGPU_VERSION; }

zkgpu_status zkgpu_list_devices(void (*each)(void* user, const zkgpu_device* device), void* user) {
  return guarded([&] {
    required(each, "the function for each device");
    const DeviceList list = list_devices();
    for (uint32_t index = 0; index < list.devices.size(); ++index) {
      const DeviceListing& listed = list.devices[index];
      const std::string type(name_of(listed.identity.type));
      const zkgpu_device device{sizeof device,
                                index,
                                listed.identity.name.c_str(),
                                listed.identity.driver.c_str(),
                                type.c_str(),
                                listed.unusable.empty() ? nullptr : listed.unusable.c_str(),
                                listed.memory_bytes};
      each(user, &device);
    }
  });
}

zkgpu_status zkgpu_open(const zkgpu_context_options* options, zkgpu_context** context) {
  return guarded([&] {
    required(context, "the place for the context") = nullptr;
    const auto given = read_options(options);
    const Prover* prover = prover_named(given.like);
    const DeviceRequest request = request_of(given);
    Runner runner = open_runner(request);
    runner.set_policy({.verify = request.verifies});
    *context =
        new zkgpu_context{std::make_shared<Engine>(given.threads, prover, std::move(runner), request.log)};
  });
}

const char* zkgpu_device_name(const zkgpu_context* context) {
  return context == nullptr ? "" : context->engine->device.name.c_str();
}

zkgpu_status zkgpu_wait(zkgpu_context* context) {
  return with_engine(context, "the context", [](Engine& engine) { engine.runner.wait(); });
}

// The program may be about to exit, and a driver may not survive that with work in its queue.
void zkgpu_close(zkgpu_context* context) {
  if (context != nullptr && !context->engine->is_inherited()) {
    const ContextLock lock(*context->engine);
    context->engine->drain();
  }
  free_handle(context);
}
