#include "engine/runner/devices.hpp"

#include <algorithm>
#include <charconv>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/kernels/backend.hpp"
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

// Returns the devices that match a lower-case choice, usable or not.
std::vector<size_t> matches_of(const DeviceList& list, const std::string& choice) {
  size_t number = 0;
  const char* end = choice.data() + choice.size();
  const auto parsed = std::from_chars(choice.data(), end, number);
  // Longer numbers are parts of names, such as 4090.
  const bool is_index = parsed.ec == std::errc{} && parsed.ptr == end && choice.size() <= 2;

  std::vector<size_t> matches;
  for (size_t index = 0; index < list.devices.size(); ++index) {
    const DeviceIdentity& device = list.devices[index].identity;
    const auto is_match = [&] {
      if (choice == "vulkan") return true;
      if (choice == "auto" || choice == "gpu") return device.type != DeviceType::software;
      if (choice == "software") return device.type == DeviceType::software;
      if (choice == "lavapipe")
        return device.name.starts_with("llvmpipe");  // as that driver names its device
      return is_index ? index == number : lower_case(device.name).find(choice) != std::string::npos;
    };
    if (is_match()) matches.push_back(index);
  }
  return matches;
}

// Destroying the last instance unloads the drivers, and NVIDIA's fails to load again after about thirty
// unloads. So one instance is kept. It is never destroyed, because a driver may be gone before the program's
// destructors run.
void keep_drivers_loaded(const vulkan::Instance& instance) {
  [[maybe_unused]] static const vulkan::Instance* const volatile kept = new vulkan::Instance(instance);
}

std::optional<size_t> device_for(const DeviceList& list, const DeviceRequest& request) {
  const std::optional<size_t> chosen = choose_device(list, request.choice);
  if (chosen || (!request.tries_kernels && !request.verifies && !request.max_memory_bytes)) return chosen;
  const auto usable = std::ranges::find(list.devices, "", &DeviceListing::unusable);
  if (usable != list.devices.end()) return usable - list.devices.begin();
  if (!request.verifies) return std::nullopt;
  throw bad_input("needs a Vulkan device to compare with the CPU reference, but {}",
                  list.devices.empty()
                      ? list.why_none
                      : "none can be used: update the GPU's driver, or install mesa-vulkan-drivers")
      .about(parameter::verify);
}

}  // namespace

DeviceList list_devices() { return list_of(vulkan::Instance{}); }

std::optional<size_t> choose_device(const DeviceList& list, std::string_view choice) {
  const std::string lower = lower_case(choice);
  if (lower.empty())
    throw bad_input("is empty; give auto, gpu, cpu, an index or a name").about(parameter::device);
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
  const std::string missing = lower == "gpu" ? "there is no GPU" : "there is no device " + quote(choice);
  if (list.devices.empty()) throw system_failure("{}: {}", missing, list.why_none);
  throw system_failure("{}; `zkgpu devices` lists the choices", missing);
}

Runner open_runner(const DeviceRequest& request) {
  // The reference must work, and at once, where Vulkan is broken.
  if (lower_case(request.choice) != "cpu") {
    const vulkan::Instance instance;
    if (!instance.devices().empty()) keep_drivers_loaded(instance);
    if (const std::optional<size_t> index = device_for(list_of(instance), request)) {
      vulkan::Options options;
      options.max_memory = request.max_memory_bytes;
      if (request.cache_folder) options.cache_directory = *request.cache_folder;
      if (request.log) options.log = request.log;
      // A check of the kernels that fell back on the reference would compare it with itself.
      kernels::Fallback fallback;
      if (!request.tries_kernels && !request.verifies) fallback = {reference::make_backend(), request.notice};
      return Runner(std::make_unique<kernels::VulkanBackend>(instance, *index, std::move(options),
                                                             std::span<const shaders::Shader>{}, fallback),
                    request.log);
    }
  }
  if (request.verifies) throw nothing_to_verify();
  return Runner(reference::make_backend(), request.log);
}

}  // namespace zkgpu
