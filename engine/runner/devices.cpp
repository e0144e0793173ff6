#include "engine/runner/devices.hpp"

#include <algorithm>
#include <charconv>

#include "engine/io/escape.hpp"
#include "engine/kernels/backend.hpp"
#include "engine/math/error.hpp"
#include "engine/reference/backend.hpp"

namespace zkgpu {
namespace {

DeviceList list_of(const vulkan::Instance& instance) {
  DeviceList list{{}, instance.why_no_devices()};
  for (const vulkan::DeviceInfo& device : instance.devices()) {
    list.devices.push_back({kernels::identity_of(device), device.api_version, device.memory_bytes,
                            device.limits.slab_bytes, device.limits.shared_bytes, device.limits.invocations,
                            device.subgroup_size, device.unusable});
  }
  return list;
}

// The devices that answer to a choice in lower case, usable or not.
std::vector<size_t> matches_of(const DeviceList& list, const std::string& choice) {
  size_t number = 0;
  const char* end = choice.data() + choice.size();
  const auto parsed = std::from_chars(choice.data(), end, number);
  // Longer numbers are parts of names, such as 4090.
  const bool is_index = parsed.ec == std::errc{} && parsed.ptr == end && choice.size() <= 2;

  std::vector<size_t> matches;
  for (size_t index = 0; index < list.devices.size(); ++index) {
    const DeviceIdentity& device = list.devices[index].identity;
    const auto answers = [&] {
      if (choice == "auto") return true;
      if (choice == "gpu") return device.type != DeviceType::software;
      return is_index ? index == number : io::lower_case(device.name).find(choice) != std::string::npos;
    };
    if (answers()) matches.push_back(index);
  }
  return matches;
}

}  // namespace

DeviceList list_devices() { return list_of(vulkan::Instance{}); }

std::optional<size_t> choose_device(const DeviceList& list, std::string_view choice) {
  const std::string lower = io::lower_case(choice);
  if (lower.empty()) throw bad_input("--device is empty; give auto, gpu, cpu, an index or a name");
  if (lower == "cpu") return std::nullopt;

  const std::vector<size_t> matches = matches_of(list, lower);
  const auto best = std::ranges::min_element(matches, {}, [&](size_t index) {
    return std::pair(!list.devices[index].unusable.empty(), list.devices[index].identity.type);
  });
  if (best != matches.end() && list.devices[*best].unusable.empty()) return *best;
  if (lower == "auto") return std::nullopt;
  if (best != matches.end()) {
    const DeviceListing& device = list.devices[*best];
    throw system_failure("device {}, {}, cannot be used: {}", *best, device.identity.name, device.unusable);
  }
  const std::string missing =
      lower == "gpu" ? "there is no GPU" : fmt::format("there is no device '{}'", choice);
  if (list.devices.empty()) throw system_failure("{}: {}", missing, list.why_none);
  throw system_failure("{}; `zkgpu devices` lists the choices", missing);
}

Runner open_runner(const DeviceRequest& request) {
  // The reference must work, and at once, where Vulkan is broken.
  if (io::lower_case(request.choice) != "cpu") {
    const vulkan::Instance instance;
    if (const std::optional<size_t> index = choose_device(list_of(instance), request.choice)) {
      vulkan::Options options;
      options.max_memory = request.max_memory_bytes;
      options.cache_directory = vulkan::default_cache_directory();
      if (request.log) options.log = request.log;
      return Runner(std::make_unique<kernels::VulkanBackend>(instance, *index, std::move(options)),
                    request.log);
    }
  }
  return Runner(reference::make_backend(), request.log);
}

std::string_view name_of(DeviceType type) {
  switch (type) {
    case DeviceType::discrete:
      return "discrete";
    case DeviceType::integrated:
      return "integrated";
    case DeviceType::software:
      return "software";
    case DeviceType::reference:
      break;
  }
  return "reference";
}

}  // namespace zkgpu
