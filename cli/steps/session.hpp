#pragma once

#include <future>

#include "cli/steps/operand.hpp"
#include "cli/usage/options.hpp"
#include "engine/runner/devices.hpp"

namespace zkgpu::cli {

// The one device of a process, and whether its results are verified.
class Session {
 public:
  // This touches no device.
  explicit Session(const Options& options);

  // Makes the default device a software driver rather than the reference. The device must not be opening yet.
  void try_kernels() { request_.tries_kernels = true; }
  // Starts to open the device on another thread, so that inputs can be read meanwhile.
  void open_early();
  Runner& runner();
  bool has_gpu() { return is_gpu(runner().identity().type); }

  // Makes the operands, unless the host has no room for them and the result.
  std::vector<Data> operands_of(const Work& work);
  Outcome<Data> compute(const Work& work);

  [[nodiscard]] bool verifies() { return runner().policy().verify; }
  // The reference is never verified.
  void verify_from_now_on();
  // Tells a terminal that --verify has passed.
  void announce_verification() const;

  // Returns the time that opening the device took.
  [[nodiscard]] double startup_ms() const { return startup_ms_; }
  // Whether the driver should be left to close in good order, though that takes time.
  [[nodiscard]] bool needs_teardown() const;

 private:
  DeviceRequest request_;
  bool wants_to_verify_;
  double startup_ms_ = 0;
  std::optional<Runner> runner_;
  std::future<Runner> opening_;
};

// Returns a line such as "NVIDIA H100, discrete, driver NVIDIA 580.178.04".
std::string describe(const DeviceIdentity& device);

}  // namespace zkgpu::cli
