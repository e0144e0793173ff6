#include "cli/steps/session.hpp"

#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/host_memory.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

std::string device_choice(const Options& options) {
  const char* setting = std::getenv("ZKGPU_DEVICE");
  return options[option::device].value_or(setting == nullptr || *setting == 0 ? "auto" : setting);
}

void announce(const DeviceIdentity& device, std::string_view choice) {
  log_detail(fmt::format("device: {}", describe(device)));
  if (lower_case(choice) != "auto") return;
  if (device.type == DeviceType::software) {
    log_notice(fmt::format("no GPU found; using the software device {}", device.name));
  } else if (device.type == DeviceType::reference) {
    log_notice("no GPU found; using the CPU reference (zkgpu devices says more)");
  }
}

}  // namespace

Session::Session(const Options& options)
    : request_{.choice = device_choice(options),
               .max_memory_bytes = options[option::max_memory],
               .log = options[option::verbose] ? Log{log_detail} : Log{},
               .notice = log_notice,
               .tries_kernels = options[option::bench],
               .verifies = options[option::verify]},
      wants_to_verify_(request_.verifies || (options[option::bench] && !options[option::no_verify])) {
  if (request_.verifies && lower_case(request_.choice) == "cpu") throw nothing_to_verify();
}

void Session::open_early() {
  if (runner_ || opening_.valid()) return;
  opening_ = std::async(std::launch::async | std::launch::deferred, [this] {
    const Stopwatch stopwatch;
    Runner opened = open_runner(request_);
    startup_ms_ = stopwatch.elapsed_ms();
    return opened;
  });
}

Runner& Session::runner() {
  if (runner_) return *runner_;
  open_early();
  {
    const Phase phase("waiting for the device");
    runner_.emplace(opening_.get());
  }
  announce(runner_->identity(), request_.choice);
  runner_->set_policy({.watcher = [this](std::string_view name, const auto& work) {
    const Phase phase{std::string(name)};
    work([&](uint64_t done, uint64_t total) { phase.advance(done, total); });
    // The log should have the time of the work, and not that of queueing it.
    if (request_.log) runner_->wait();
  }});
  if (wants_to_verify_) verify_from_now_on();
  return *runner_;
}

void Session::verify_from_now_on() {
  RunPolicy policy = runner().policy();
  policy.verify = runner().identity().type != DeviceType::reference;
  runner().set_policy(policy);
}

std::vector<Data> Session::operands_of(const Work& work) {
  uint64_t bytes = 0;
  for (const Operand& operand : work.operands) bytes += operand.host_bytes_to_fill();
  if (bytes > 0) {
    // A GPU's result need never be whole on the host. Asking which device there is would mean waiting for it.
    const uint64_t result_bytes = result_shape(work.spec, work.shapes()).value_or(Shape{}).bytes();
    if (!fits_host_memory(bytes + result_bytes))
      require_host_memory(bytes + (has_gpu() && !verifies() ? 0 : result_bytes));
  }
  std::vector<Data> operands;
  for (const Operand& operand : work.operands) operands.push_back(operand.data(*this));
  return operands;
}

Outcome<Data> Session::compute(const Work& work) {
  const std::vector<Data> operands = operands_of(work);
  return runner().run(work.spec, operands);
}

void Session::announce_verification() const {
  if (request_.verifies && runner_)
    log_success(fmt::format("{} and the CPU reference agree on every element", runner_->identity().name));
}

bool Session::needs_teardown() const {
  // Mesa writes the code that it has compiled to its own cache in the background, until the device closes.
  return runner_ && runner_->identity().type == DeviceType::software;
}

std::string describe(const DeviceIdentity& device) {
  if (device.type == DeviceType::reference) return "cpu (the reference)";
  return escape(fmt::format("{}, {}, driver {}", device.name, name_of(device.type), device.driver));
}

}  // namespace zkgpu::cli
