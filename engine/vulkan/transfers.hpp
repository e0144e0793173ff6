#pragma once

#include <array>
#include <functional>
#include <span>

#include "engine/vulkan/device.hpp"

namespace zkgpu::vulkan {

struct ByteRange {
  uint64_t offset;
  uint64_t bytes;
};

// Streams bytes through a small ring of staging buffers, so that the host works on one piece while the device
// copies the others.
class Transfers {
 public:
  using Sink = std::function<void(std::span<const std::byte>)>;

  explicit Transfers(Device& device) : device_(device) {}

  // Writes to the start of `target`. The caller may reuse `bytes` on return, even if the device does not have
  // them yet.
  void upload(std::span<const std::byte> bytes, const Buffer& target);
  // Gives the ranges to the sink in pieces. A piece ends at the end of a range, or else its length is a
  // multiple of 32 bytes. The sink must start no transfer.
  void download(const Buffer& source, std::span<const ByteRange> ranges, const Sink& sink);
  void download(const Buffer& source, std::span<const ByteRange> ranges, std::span<std::byte> target);

  // Queues the download of the start of `source`, and returns the function that waits for it. Until that is
  // called or dropped, `target` must stay where it is. Later work on the device does not delay it.
  std::function<void()> start_download(const Buffer& source, std::span<std::byte> target);

  // Zeroes what was staged while the device was wiping. The device must be idle.
  void wipe_staging();

 private:
  struct Staging {
    Buffer buffer;
    std::shared_ptr<const Receipt> last_use{};
    uint64_t filled = 0;
    uint64_t secret_bytes = 0;

    void wipe();
  };

  Staging& idle_staging(size_t piece, uint64_t bytes);

  Device& device_;
  std::array<Staging, 3> ring_;
  std::array<std::shared_ptr<Staging>, 8> parked_;  // each shared with the download that uses it
};

}  // namespace zkgpu::vulkan
