#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/vulkan/limits.hpp"

namespace zkgpu::vulkan {

// Returns $XDG_CACHE_HOME/zkgpu or ~/.cache/zkgpu, or nothing where there is no home.
std::filesystem::path default_cache_directory();

enum class Fault {
  none,
  out_of_memory,  // from any call that may return it
  device_lost,    // from any call that may return it
  unfinished,     // a submission is signalled, but its work is dropped
};

// Options with which tests reach, on one device, the code for other devices and for failures.
struct TestOptions {
  std::optional<Limits> limits;   // in place of the device's own
  bool optional_features = true;  // the memory budget, coherent staging memory, doubles
  bool poison_memory = false;     // fills new buffers with ones, which no field takes for an element
  bool pipeline_statistics = false;
  uint64_t refused_from_bytes = UINT64_MAX;  // the driver refuses every allocation of this size or more
  Fault fault = Fault::none;
  uint64_t fault_after = 0;  // the fault is injected once, after this many chances have passed
};

struct Options {
  std::optional<uint64_t> max_memory;
  std::filesystem::path cache_directory = default_cache_directory();  // empty for no pipeline cache
  std::function<void(const std::string&)> log;                        // if set, takes plans and timings
  TestOptions test;
};

}  // namespace zkgpu::vulkan
