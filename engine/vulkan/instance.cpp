#include "engine/vulkan/instance.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "engine/vulkan/context.hpp"

namespace zkgpu::vulkan {
namespace {

// MoltenVK writes its version as major 10000 + minor 100 + patch.
constexpr uint32_t first_good_moltenvk = 10400;

std::set<std::string, std::less<>> names_of(const std::vector<vk::ExtensionProperties>& extensions) {
  std::set<std::string, std::less<>> names;
  for (const vk::ExtensionProperties& extension : extensions) names.emplace(extension.extensionName.data());
  return names;
}

uint32_t largest_device_heap(const vk::PhysicalDeviceMemoryProperties& memory) {
  const std::span heaps(memory.memoryHeaps.data(), memory.memoryHeapCount);
  const auto largest = std::ranges::max_element(heaps, {}, [](const vk::MemoryHeap& heap) {
    return heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal ? heap.size : 0;
  });
  return static_cast<uint32_t>(largest - heaps.begin());
}

void choose_queue_family(Adapter& adapter) {
  const std::vector<vk::QueueFamilyProperties> families = adapter.physical.getQueueFamilyProperties();
  // Timestamps matter most. After that a compute-only queue is better: on an H100, graphics queues keep fewer
  // workgroups in flight.
  const auto score = [&](uint32_t family) {
    return std::pair(families[family].timestampValidBits > 0,
                     !(families[family].queueFlags & vk::QueueFlagBits::eGraphics));
  };
  for (uint32_t i = 0; i < families.size(); ++i) {
    if (!(families[i].queueFlags & vk::QueueFlagBits::eCompute)) continue;
    if (adapter.queue_family && score(i) <= score(*adapter.queue_family)) continue;
    adapter.queue_family = i;
    adapter.timestamp_bits = families[i].timestampValidBits;
  }
}

Adapter adapter_of(vk::raii::PhysicalDevice physical) {
  Adapter adapter{std::move(physical)};
  adapter.properties = adapter.physical.getProperties();
  adapter.extensions = names_of(adapter.physical.enumerateDeviceExtensionProperties());
  adapter.memory = adapter.physical.getMemoryProperties();
  adapter.heap = largest_device_heap(adapter.memory);
  choose_queue_family(adapter);
  return adapter;
}

DeviceType type_of(vk::PhysicalDeviceType type) {
  if (type == vk::PhysicalDeviceType::eDiscreteGpu) return DeviceType::discrete;
  return type == vk::PhysicalDeviceType::eCpu ? DeviceType::software : DeviceType::integrated;
}

uint64_t largest_buffer(const Adapter& adapter, const vk::PhysicalDeviceVulkan11Properties& properties) {
  if (adapter.properties.apiVersion < VK_API_VERSION_1_3) return properties.maxMemoryAllocationSize;
  using Newer = vk::PhysicalDeviceVulkan13Properties;
  const auto chain = adapter.physical.getProperties2<vk::PhysicalDeviceProperties2, Newer>();
  return std::min(properties.maxMemoryAllocationSize, chain.get<Newer>().maxBufferSize);
}

std::string missing_feature(const Adapter& adapter) {
  using Features = vk::PhysicalDeviceVulkan12Features;
  const auto chain = adapter.physical.getFeatures2<vk::PhysicalDeviceFeatures2, Features>();
  if (chain.get<vk::PhysicalDeviceFeatures2>().features.shaderInt64 == VK_FALSE) {
    return "it has no 64-bit integers in shaders (shaderInt64)";
  }
  if (chain.get<Features>().bufferDeviceAddress == VK_FALSE) {
    return "it has no buffer addresses (bufferDeviceAddress)";
  }
  return adapter.queue_family ? "" : "it has no compute queue";
}

// Each of these compilers makes fewer instructions with that form.
bool wants_extended_products(vk::DriverId driver) {
  constexpr auto honeykrisp = static_cast<vk::DriverId>(26);  // older headers have no name for it
  constexpr std::array mesa{vk::DriverId::eMesaRadv, vk::DriverId::eIntelOpenSourceMESA,
                            vk::DriverId::eMesaNvk, vk::DriverId::eMesaTurnip, honeykrisp};
  return std::ranges::count(mesa, driver) > 0;
}

void find_narrow_subgroups(Adapter& adapter) {
  if (!adapter.extensions.contains(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) return;
  using Sizes = vk::PhysicalDeviceSubgroupSizeControlProperties;
  const Sizes sizes = adapter.physical.getProperties2<vk::PhysicalDeviceProperties2, Sizes>().get<Sizes>();
  if (sizes.minSubgroupSize == sizes.maxSubgroupSize ||
      !(sizes.requiredSubgroupSizeStages & vk::ShaderStageFlagBits::eCompute))
    return;
  adapter.narrow_subgroups = {sizes.minSubgroupSize,
                              sizes.minSubgroupSize * uint64_t{sizes.maxComputeWorkgroupSubgroups}};
}

DeviceInfo describe(Adapter& adapter) {
  const vk::PhysicalDeviceProperties& properties = adapter.properties;
  const uint32_t api = properties.apiVersion;
  DeviceInfo info;
  info.name = properties.deviceName.data();
  info.type = type_of(properties.deviceType);
  info.api_version = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(api), VK_API_VERSION_MINOR(api),
                                 VK_API_VERSION_PATCH(api));
  info.memory_bytes = adapter.memory.memoryHeaps[adapter.heap].size;
  info.limits.shared_bytes = properties.limits.maxComputeSharedMemorySize;
  info.limits.invocations = std::min(properties.limits.maxComputeWorkGroupInvocations,
                                     properties.limits.maxComputeWorkGroupSize[0]);
  info.limits.groups = properties.limits.maxComputeWorkGroupCount[0];
  info.limits.allocations = properties.limits.maxMemoryAllocationCount;
  info.can_try_doubles =
      adapter.physical.getFeatures().shaderFloat64 == VK_TRUE && adapter.timestamp_bits > 0;
  info.limits.software = info.type == DeviceType::software;
  if (api < VK_API_VERSION_1_2) {
    info.unusable = "its driver is older than Vulkan 1.2";
    return info;
  }

  using Of11 = vk::PhysicalDeviceVulkan11Properties;
  using Of12 = vk::PhysicalDeviceVulkan12Properties;
  const auto chain = adapter.physical.getProperties2<vk::PhysicalDeviceProperties2, Of11, Of12>();
  adapter.uuid = chain.get<Of11>().deviceUUID;
  info.driver =
      fmt::format("{} {}", chain.get<Of12>().driverName.data(), chain.get<Of12>().driverInfo.data());
  info.subgroup_size = chain.get<Of11>().subgroupSize;
  info.limits.lacks_shuffles = info.subgroup_size < 2 || !(chain.get<Of11>().subgroupSupportedOperations &
                                                           vk::SubgroupFeatureFlagBits::eShuffle);
  info.limits.extended_products = wants_extended_products(chain.get<Of12>().driverID);
  find_narrow_subgroups(adapter);
  // Shaders index one allocation with 32 bits.
  info.limits.slab_bytes =
      std::bit_floor(std::min(largest_buffer(adapter, chain.get<Of11>()), uint64_t{1} << 32));
  info.unusable = missing_feature(adapter);
  if (chain.get<Of12>().driverID == vk::DriverId::eMoltenvk &&
      properties.driverVersion < first_good_moltenvk) {
    info.unusable = "MoltenVK before 1.4.0 ignores specialised array sizes, which gives wrong results";
  }
  return info;
}

// Some drivers give all their devices one UUID, so only another driver's device can be a duplicate.
void mark_duplicates(std::span<const Adapter> adapters, std::span<DeviceInfo> devices) {
  for (size_t later = 0; later < devices.size(); ++later) {
    if (adapters[later].uuid == decltype(Adapter::uuid){}) continue;
    for (size_t first = 0; first < later && devices[later].unusable.empty(); ++first) {
      if (devices[first].unusable.empty() && adapters[first].uuid == adapters[later].uuid &&
          devices[first].driver != devices[later].driver) {
        devices[later].unusable = fmt::format("it is device {} again, under another driver", first);
      }
    }
  }
}

std::vector<vk::ValidationFeatureEnableEXT> checks_of(Validation validation) {
  if (validation == Validation::gpu_assisted) return {vk::ValidationFeatureEnableEXT::eGpuAssisted};
  return {vk::ValidationFeatureEnableEXT::eSynchronizationValidation};
}

vk::raii::Instance create_instance(const vk::raii::Context& loader, Validation validation) {
  const vk::ApplicationInfo application("zkgpu", 0, nullptr, 0, VK_API_VERSION_1_3);
  vk::InstanceCreateInfo info({}, &application);
  std::vector<const char*> extensions;
  // Without this the loader hides MoltenVK.
  const char* portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  if (names_of(loader.enumerateInstanceExtensionProperties()).contains(portability)) {
    extensions.push_back(portability);
    info.flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
  }

  const char* layer = "VK_LAYER_KHRONOS_validation";
  const std::vector<vk::ValidationFeatureEnableEXT> checks = checks_of(validation);
  const vk::ValidationFeaturesEXT features(checks);
  if (validation != Validation::off) {
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    info.setPEnabledLayerNames(layer).setPNext(&features);
  }
  return {loader, info.setPEnabledExtensionNames(extensions)};
}

}  // namespace

void Instance::State::open(Validation validation) {
  instance = create_instance(*loader, validation);
  if (validation != Validation::off) {
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    vk::DebugUtilsMessengerCreateInfoEXT info({}, Severity::eWarning | Severity::eError,
                                              vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation);
    info.pUserData = this;
    info.pfnUserCallback = [](auto /*severity*/, auto /*types*/, const auto* data, void* user) -> VkBool32 {
      State& state = *static_cast<State*>(user);
      const std::scoped_lock lock(state.messages_mutex);
      state.messages.emplace_back(data->pMessage);
      return VK_FALSE;
    };
    messenger = vk::raii::DebugUtilsMessengerEXT(instance, info);
  }
  for (vk::raii::PhysicalDevice& physical : instance.enumeratePhysicalDevices()) {
    adapters.push_back(adapter_of(std::move(physical)));
    devices.push_back(describe(adapters.back()));
  }
  mark_duplicates(adapters, devices);
}

Instance::Instance(Validation validation) : state_(std::make_shared<State>()) {
  try {
    state_->loader.emplace();
  } catch (const std::runtime_error&) {
    state_->why_no_devices = "the Vulkan loader could not be opened: install it (libvulkan1) and a driver";
    return;
  }
  std::string cause;
  try {
    state_->open(validation);
  } catch (const vk::SystemError& error) {
    cause = fmt::format(" ({})", error.code().message());
  }
  if (state_->devices.empty()) {
    state_->why_no_devices = fmt::format(
        "no Vulkan driver offers a device{}: install the GPU's driver, or mesa-vulkan-drivers", cause);
  }
}

const std::vector<DeviceInfo>& Instance::devices() const { return state_->devices; }

const std::string& Instance::why_no_devices() const { return state_->why_no_devices; }

std::vector<std::string> Instance::validation_messages() const {
  const std::scoped_lock lock(state_->messages_mutex);
  return state_->messages;
}

}  // namespace zkgpu::vulkan
