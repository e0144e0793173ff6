#include "engine/vulkan/context.hpp"

#include <algorithm>

#include "engine/base/control_groups.hpp"

namespace zkgpu::vulkan {
namespace {

size_t usable_index(const Instance& instance, size_t index) {
  const std::vector<DeviceInfo>& devices = instance.devices();
  if (devices.empty()) throw system_failure("{}", instance.why_no_devices());
  if (index >= devices.size()) throw system_failure("there is no Vulkan device {}", index);
  if (!devices[index].unusable.empty()) {
    throw system_failure("{} cannot be used: {}", devices[index].name, devices[index].unusable);
  }
  return index;
}

}  // namespace

Context::Context(const Instance& instance, size_t index, Options options)
    : instance_(instance.state_),
      adapter_(instance_->adapters[usable_index(instance, index)]),
      info_(instance.devices()[index]),
      options_(std::move(options)) {
  info_.limits = options_.test.limits.value_or(info_.limits);
  captures_statistics_ = (options_.log || options_.test.pipeline_statistics) &&
                         may_use(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  open_device();
  budget_ = find_budget();
}

bool Context::may_use(std::string_view extension) const {
  return options_.test.optional_features && adapter_.extensions.contains(extension);
}

void Context::open_device() {
  vk::PhysicalDeviceFeatures features;
  features.shaderInt64 = VK_TRUE;
  features.shaderFloat64 = info_.can_try_doubles ? VK_TRUE : VK_FALSE;
  vk::PhysicalDeviceVulkan12Features newer_features;
  newer_features.bufferDeviceAddress = VK_TRUE;

  std::vector<const char*> extensions;
  // A device that lists the portability subset must have it enabled.
  const char* subset = "VK_KHR_portability_subset";
  if (adapter_.extensions.contains(subset)) extensions.push_back(subset);
  vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics(VK_TRUE);
  if (captures_statistics_) {
    extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    statistics.pNext = std::exchange(newer_features.pNext, &statistics);
  }
  vk::PhysicalDeviceSubgroupSizeControlFeatures subgroup_sizes(VK_TRUE);
  if (adapter_.narrow_subgroups) {
    extensions.push_back(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
    subgroup_sizes.pNext = std::exchange(newer_features.pNext, &subgroup_sizes);
  }

  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue({}, adapter_.queue_family.value(), 1, &priority);
  const vk::DeviceCreateInfo info({}, queue, {}, extensions, &features, &newer_features);
  device_ = attempt(Risk::memory_or_loss, "start", [&] { return vk::raii::Device(adapter_.physical, info); });
  queue_ = device_.getQueue(queue.queueFamilyIndex, 0);
}

Budget Context::find_budget() const {
  uint64_t free = info_.memory_bytes;
  if (may_use(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
    using Heaps = vk::PhysicalDeviceMemoryBudgetPropertiesEXT;
    const auto chain = adapter_.physical.getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2, Heaps>();
    const uint64_t granted = chain.get<Heaps>().heapBudget[adapter_.heap];
    free = granted - std::min(granted, chain.get<Heaps>().heapUsage[adapter_.heap]);
  }
  // The memory of a software driver or an integrated GPU is the host's, which must hold the operands and the
  // result too.
  if (info_.type != DeviceType::discrete) free = std::min(free, memory_allowance() / 2);
  // Pipelines, command buffers and the driver's rounding of allocations take from the same heap.
  const uint64_t reserve = std::min(free / 16, uint64_t{512} << 20);
  if (options_.max_memory) return {std::min(free - reserve, *options_.max_memory), 0};
  return {free - reserve, reserve / 4};
}

bool Context::injects(Fault fault) {
  return options_.test.fault == fault && fault_chances_++ == options_.test.fault_after;
}

Error Context::failure(vk::Result result, std::string_view to_do) const {
  switch (result) {
    case vk::Result::eErrorOutOfDeviceMemory:
    case vk::Result::eErrorTooManyObjects:
      return out_of_device_memory("{} ran out of memory trying to {}", info_.name, to_do)
          .remedy("close other programs, or lower", parameter::max_memory);
    case vk::Result::eErrorOutOfHostMemory:
      return out_of_host_memory("the driver of {} ran out of host memory trying to {}", info_.name, to_do);
    case vk::Result::eErrorDeviceLost:
      return Error(Failure::device_lost, fmt::format("{} was lost trying to {}", info_.name, to_do))
          .remedy("see the system's log, or choose another", parameter::device);
    default:
      return system_failure("{} failed to {} ({})", info_.name, to_do, vk::to_string(result))
          .remedy("update its driver, or choose another", parameter::device);
  }
}

void Context::wait_until_idle() noexcept {
  if (std::exchange(busy_, false)) device_.getDispatcher()->vkQueueWaitIdle(static_cast<VkQueue>(*queue_));
}

}  // namespace zkgpu::vulkan
