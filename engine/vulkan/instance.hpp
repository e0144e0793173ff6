// Finding the devices.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/base/device_type.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::vulkan {

struct DeviceInfo {
  std::string name;
  DeviceType type{};
  std::string driver;       // its name and version
  std::string api_version;  // such as "1.3.230"
  uint64_t memory_bytes = 0;
  uint32_t subgroup_size = 0;
  bool can_try_doubles = false;  // it has doubles, and timestamps to time them by
  Limits limits;
  std::string unusable;  // why, or empty for a device that can be opened
};

enum class Validation { off, synchronisation, gpu_assisted };

// The loader and its drivers. Making one takes tens of milliseconds, so copies share it.
class Instance {
 public:
  // With no loader or no driver there are no devices; that is not an error.
  explicit Instance(Validation validation = Validation::off);

  // The devices are in the loader's order. A GPU that two drivers offer is usable through the first alone.
  [[nodiscard]] const std::vector<DeviceInfo>& devices() const;
  // Where there are no devices, returns the cause and the remedy.
  [[nodiscard]] const std::string& why_no_devices() const;

  // Returns the warnings and errors of the validation layers so far.
  [[nodiscard]] std::vector<std::string> validation_messages() const;

 private:
  friend class Context;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace zkgpu::vulkan
