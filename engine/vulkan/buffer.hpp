#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace zkgpu::vulkan {

class Allocation;

// Buffers start at a multiple of this, and are padded to one.
inline constexpr uint64_t buffer_alignment = 32;

// A stretch of one allocation.
struct Slab {
  std::shared_ptr<Allocation> allocation;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

// Memory on a device, in one slab or in a list of them. It must not outlive the device, but may be destroyed
// while commands that use it are still to run.
class Buffer {
 public:
  // Returns the device memory that a buffer of `bytes` takes.
  static uint64_t footprint(uint64_t bytes, uint64_t slab_bytes);

  // The size includes the padding.
  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  // Shaders take the address of the bytes or, with bit 0 set, that of the list of the slabs' addresses.
  [[nodiscard]] uint64_t address() const;

  // mapped, flush and invalidate are for staging buffers alone. The host calls flush after it writes, and
  // invalidate before it reads.
  [[nodiscard]] std::span<std::byte> mapped() const;
  void flush() const;
  void invalidate() const;

  // All slabs but the last have the same size.
  [[nodiscard]] std::span<const std::shared_ptr<const Slab>> slabs() const { return slabs_; }

 private:
  friend class Device;
  friend class MemoryPool;

  static uint64_t padded(uint64_t bytes);

  uint64_t bytes_ = 0;
  std::vector<std::shared_ptr<const Slab>> slabs_;
  std::shared_ptr<Buffer> slab_table_;
};

}  // namespace zkgpu::vulkan
