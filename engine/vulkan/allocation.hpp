// Private to this folder.
#pragma once

#include "engine/vulkan/buffer.hpp"
#include "engine/vulkan/context.hpp"

namespace zkgpu::vulkan {

enum class Place { device, host };

// A Vulkan buffer with memory of its own.
class Allocation {
 public:
  Allocation(Context& context, uint64_t bytes, Place place);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  [[nodiscard]] uint64_t address() const { return address_; }

  [[nodiscard]] std::span<std::byte> mapped() const { return {mapped_, bytes_}; }
  void flush() const;
  void invalidate() const;

 private:
  static constexpr uint32_t kept_for_transfers = 32;

  [[nodiscard]] uint32_t choose_type(uint32_t allowed) const;
  void allocate();

  Context& context_;
  uint64_t bytes_;
  Place place_;
  vk::raii::DeviceMemory memory_{nullptr};
  vk::raii::Buffer buffer_{nullptr};
  uint64_t address_ = 0;
  std::byte* mapped_ = nullptr;
  bool coherent_ = false;
};

}  // namespace zkgpu::vulkan
