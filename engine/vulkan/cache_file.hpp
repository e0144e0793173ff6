#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace zkgpu::vulkan {

// The checksum detects accidental damage, but not forgery.
uint64_t checksum(std::span<const std::byte> bytes);

// Bytes that are worth keeping but can be made again, so that no failure here is an error. Drivers crash on
// damaged caches, and so the file opens with a line that holds the key, the length and a checksum.
struct CacheFile {
  std::filesystem::path path;  // empty for none
  std::string key;             // all that the bytes depend on

  // Returns nothing unless the file is whole and was written under this key.
  [[nodiscard]] std::vector<std::byte> read() const;
  // Replaces the file atomically, so other processes see the old file or the new one.
  void write(std::span<const std::byte> bytes) const;
};

}  // namespace zkgpu::vulkan
