// The handles that the parts of a Device share. Private to this folder.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>
#include <vulkan/vulkan_raii.hpp>

#include "engine/base/error.hpp"
#include "engine/vulkan/instance.hpp"
#include "engine/vulkan/options.hpp"

namespace zkgpu::vulkan {

// A size of subgroups that a pipeline may require, if its workgroups have at most so many invocations.
struct SubgroupChoice {
  uint32_t size = 0;
  uint64_t most_invocations = 0;
};

// A physical device, with what listing it has found out.
struct Adapter {
  vk::raii::PhysicalDevice physical;
  vk::PhysicalDeviceProperties properties{};
  std::array<uint8_t, VK_UUID_SIZE> uuid{};
  std::set<std::string, std::less<>> extensions{};
  vk::PhysicalDeviceMemoryProperties memory{};
  uint32_t heap = 0;  // the largest on the device
  std::optional<uint32_t> queue_family{};
  uint32_t timestamp_bits = 0;
  std::optional<SubgroupChoice> narrow_subgroups{};
};

struct Instance::State {
  std::mutex messages_mutex;
  std::vector<std::string> messages;

  std::optional<vk::raii::Context> loader;
  vk::raii::Instance instance{nullptr};
  vk::raii::DebugUtilsMessengerEXT messenger{nullptr};
  std::vector<Adapter> adapters;
  std::vector<DeviceInfo> devices;  // one for each adapter
  std::string why_no_devices;

  void open(Validation validation);
};

// What a Vulkan call may report, by its specification.
enum class Risk { memory, memory_or_loss };

// The device memory that may be taken.
struct Budget {
  uint64_t buffer_bytes = 0;
  // This much more is for the blocks that small buffers share. Under a user's cap it is 0.
  uint64_t block_bytes = 0;
};

class Context {
 public:
  Context(const Instance& instance, size_t index, Options options);

  [[nodiscard]] const Adapter& adapter() const { return adapter_; }
  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const vk::raii::Device& device() const { return device_; }
  [[nodiscard]] const vk::raii::Queue& queue() const { return queue_; }
  [[nodiscard]] bool captures_statistics() const { return captures_statistics_; }

  // Every Vulkan call that can fail goes through `attempt`, which turns its failure into an Error that names
  // `to_do`. Tests inject faults here.
  template <class Call>
  auto attempt(Risk risk, std::string_view to_do, Call call) {
    if (injects(Fault::out_of_memory)) throw failure(vk::Result::eErrorOutOfDeviceMemory, to_do);
    if (risk == Risk::memory_or_loss && injects(Fault::device_lost)) {
      throw failure(vk::Result::eErrorDeviceLost, to_do);
    }
    try {
      return call();
    } catch (const vk::SystemError& error) {
      throw failure(static_cast<vk::Result>(error.code().value()), to_do);
    }
  }
  bool injects(Fault fault);

  // Waits without throwing, for destructors. The queue reports any failure at its next use.
  void wait_until_idle() noexcept;
  void set_busy(bool busy) { busy_ = busy; }

  [[nodiscard]] const Budget& budget() const { return budget_; }
  // Each Allocation counts itself here while it lives.
  uint32_t& allocations() { return allocations_; }

 private:
  [[nodiscard]] bool may_use(std::string_view extension) const;
  [[nodiscard]] Budget find_budget() const;
  [[nodiscard]] Error failure(vk::Result result, std::string_view to_do) const;
  void open_device();

  std::shared_ptr<Instance::State> instance_;
  const Adapter& adapter_;
  DeviceInfo info_;
  Options options_;
  bool captures_statistics_ = false;
  vk::raii::Device device_{nullptr};
  vk::raii::Queue queue_{nullptr};

  std::atomic<uint64_t> fault_chances_ = 0;
  bool busy_ = false;
  Budget budget_;
  uint32_t allocations_ = 0;
};

}  // namespace zkgpu::vulkan
