#include "cli/task/session.hpp"

#include <cstdlib>

#include "cli/terminal/console.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/stopwatch.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu::cli {
namespace {

std::string device_choice(const Options& options) {
  const char* setting = std::getenv("ZKGPU_DEVICE");
  return options.text("device").value_or(setting == nullptr || *setting == 0 ? "auto" : setting);
}

void announce(const DeviceIdentity& device, std::string_view choice) {
  log_detail(fmt::format("device: {}", describe(device)));
  if (io::lower_case(choice) != "auto") return;
  if (device.type == DeviceType::software) {
    log_notice(fmt::format("no GPU found; using the software device {}", device.name));
  } else if (device.type == DeviceType::reference) {
    log_notice("no usable Vulkan device; using the CPU reference (zkgpu devices says why)");
  }
}

}  // namespace

Session::Session(const Options& options)
    : request_{.choice = device_choice(options),
               .max_memory_bytes = options.count("max-memory", {1, UINT64_MAX}),
               .log = options.has("verbose") ? Log{log_detail} : Log{}} {
  options.allow_one_of({"verify", "no-verify"});
  if (!options.has("bench")) options.forbid({"no-verify"}, "goes only with --bench");
  if (options.has("bench") && !options.has("no-verify")) verification_ = Verification::where_possible;
  if (options.has("verify")) verification_ = Verification::required;
  if (io::lower_case(request_.choice) == "cpu") refuse_verifying_the_reference();
}

void Session::refuse_verifying_the_reference() const {
  if (verification_ != Verification::required) return;
  throw bad_input(
      "--verify compares a device with the CPU reference, and the device is the reference itself; "
      "choose another with --device, or drop --verify");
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
  if (!runner_) {
    open_early();
    {
      const Phase phase("waiting for the device");
      runner_.emplace(opening_.get());
    }
    if (runner_->identity().type == DeviceType::reference) refuse_verifying_the_reference();
    announce(runner_->identity(), request_.choice);
  }
  return *runner_;
}

bool Session::has_gpu() {
  const DeviceType type = runner().identity().type;
  return type != DeviceType::software && type != DeviceType::reference;
}

bool Session::verifies() {
  return verification_ != Verification::none && runner().identity().type != DeviceType::reference;
}

bool Session::needs_teardown() const {
  // Mesa writes the code that it has compiled to its own cache in the background, until the device closes.
  return runner_ && runner_->identity().type == DeviceType::software;
}

Result Session::compute(const Work& work) {
  const std::vector<Data> operands = work.data(*this);
  Runner& device = runner();
  Result result = [&] {
    const Phase phase("computing");
    return device.run(work.spec, operands, std::bind_front(&Phase::advance, &phase));
  }();
  if (verifies()) {
    const Phase phase("verifying");
    verify(work.spec, operands, result, std::bind_front(&Phase::advance, &phase));
  }
  return result;
}

std::string describe(const DeviceIdentity& device) {
  if (device.type == DeviceType::reference) return "cpu (the reference)";
  return io::escape(fmt::format("{}, {}, driver {}", device.name, name_of(device.type), device.driver));
}

}  // namespace zkgpu::cli
