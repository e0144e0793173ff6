// What a device can be told to do, as plain data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace zkgpu::vulkan {

class Buffer;
struct Pipeline;

// Vulkan guarantees only 128 bytes of push constants.
inline constexpr size_t push_constant_bytes = 128;
using PushConstants = std::array<std::byte, push_constant_bytes>;

struct Launch {
  const Pipeline* pipeline = nullptr;
  PushConstants arguments{};
  uint32_t groups = 0;
};

struct Copy {
  const Buffer* from = nullptr;
  uint64_t from_offset = 0;
  const Buffer* to = nullptr;
  uint64_t to_offset = 0;
  uint64_t bytes = 0;
};

struct Fill {
  const Buffer* buffer = nullptr;
  uint32_t word = 0;
};

// Vulkan takes no more bytes in one command; a longer Write is recorded as several.
inline constexpr uint64_t max_write_bytes = 65536;

// Whole words that travel in the command buffer, to the start of `buffer`.
struct Write {
  const Buffer* buffer = nullptr;
  std::span<const std::byte> bytes;
};

// The commands of one batch may overlap, and see all that earlier batches and submissions wrote.
using Command = std::variant<Launch, Copy, Fill, Write>;
using Batch = std::vector<Command>;

// When a submission reads the device's clock.
enum class Stamps {
  none,
  ends,     // before the first batch and after the last
  batches,  // before the first batch and after each
};

// One submission times at most this many batches.
inline constexpr size_t max_batches = 255;

struct Receipt {
  bool finished = false;
  std::vector<double> stamps_ms;  // once finished, and if the device has a clock
};

}  // namespace zkgpu::vulkan
