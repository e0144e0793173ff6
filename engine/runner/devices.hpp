// Listing the devices, and choosing one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/runner/runner.hpp"

namespace zkgpu {

struct DeviceListing {
  DeviceIdentity identity;
  std::string api_version;
  uint64_t memory_bytes = 0;
  uint64_t allocation_bytes = 0;  // the most in one allocation
  uint32_t shared_bytes = 0;
  uint32_t invocations = 0;  // in a workgroup
  uint32_t subgroup_size = 0;
  std::string unusable;  // why, or empty
};

struct DeviceList {
  std::vector<DeviceListing> devices;  // Vulkan's, by index; the reference is not among them
  std::string why_none;                // where there is no loader or no driver
};

DeviceList list_devices();

// Returns the index that `choice` means, or none for the reference. The choice is auto, gpu, vulkan,
// software, cpu, an index, or part of a name, in any letter case. Throws where no usable device matches it.
std::optional<size_t> choose_device(const DeviceList& list, std::string_view choice);

struct DeviceRequest {
  std::string choice = "auto";
  std::optional<uint64_t> max_memory_bytes{};  // the reference has no device memory, and ignores it
  std::optional<std::string> cache_folder{};   // for pipelines; by default the user's, and empty for none
  Log log{};                                   // called on the opening thread too
  Log notice{};  // is told if the reference takes over work that the device cannot do
  // With no GPU, auto means the reference, which is faster than a software driver. But tries_kernels,
  // verifies and max_memory_bytes concern the kernels, so with any of them auto means the software driver.
  // Verifying fails if there is no usable Vulkan device.
  bool tries_kernels = false;
  bool verifies = false;
};

// open_runner may be called on any thread.
Runner open_runner(const DeviceRequest& request);

}  // namespace zkgpu
