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

// Memory on a device, in one allocation or in a list of slabs. It must not outlive the device, and its
// destructor waits for the work in flight.
class Buffer {
 public:
  // The device memory that a buffer of `bytes` takes.
  static uint64_t footprint(uint64_t bytes, uint64_t slab_bytes);

  // With the padding.
  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  // As shaders take it: of the bytes or, with bit 0 set, of the list of the slabs' addresses.
  [[nodiscard]] uint64_t address() const;

  // Of a staging buffer alone. The host calls flush after it writes, and invalidate before it reads.
  [[nodiscard]] std::span<std::byte> mapped() const;
  void flush() const;
  void invalidate() const;

  // All but the last are of one size.
  [[nodiscard]] std::span<const std::shared_ptr<Allocation>> slabs() const { return slabs_; }

 private:
  friend class Device;

  static uint64_t padded(uint64_t bytes);

  uint64_t bytes_ = 0;
  std::vector<std::shared_ptr<Allocation>> slabs_;
  std::shared_ptr<Buffer> slab_table_;
};

}  // namespace zkgpu::vulkan
