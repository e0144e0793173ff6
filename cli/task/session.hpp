#pragma once

#include <future>
#include <optional>

#include "cli/task/task.hpp"
#include "cli/usage/options.hpp"
#include "engine/runner/devices.hpp"

namespace zkgpu::cli {

// The one device of a process, and whether its results are verified.
class Session {
 public:
  // Checks the options about running. Touches no device.
  explicit Session(const Options& options);

  // Starts to open the device on another thread, so that inputs can be read meanwhile.
  void open_early();
  Runner& runner();
  bool has_gpu();

  // On the device, and where `verifies()` on the reference too.
  Result compute(const Work& work);

  [[nodiscard]] bool verifies();
  void verify_from_now_on() { verification_ = Verification::where_possible; }
  // The time that opening the device took.
  [[nodiscard]] double startup_ms() const { return startup_ms_; }
  // Whether the driver should be left to close in good order, though that takes time.
  [[nodiscard]] bool needs_teardown() const;

 private:
  enum class Verification { none, where_possible, required };

  void refuse_verifying_the_reference() const;

  DeviceRequest request_;
  Verification verification_ = Verification::none;
  double startup_ms_ = 0;
  std::optional<Runner> runner_;
  std::future<Runner> opening_;
};

// As in "NVIDIA H100, discrete, driver NVIDIA 580.178.04".
std::string describe(const DeviceIdentity& device);

}  // namespace zkgpu::cli
