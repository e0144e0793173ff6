#include "engine/base/host_memory.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "engine/base/error.hpp"

namespace zkgpu {

namespace {

namespace fs = std::filesystem;

// Returns the rest of the first line that opens with `label`.
std::optional<std::string> text_after(const fs::path& path, std::string_view label) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(label)) return line.substr(label.size());
  }
  return std::nullopt;
}

std::optional<uint64_t> number_after(const fs::path& path, std::string_view label = "") {
  const std::string text = text_after(path, label).value_or("");
  if (text.find_first_of("0123456789") == std::string::npos) return std::nullopt;
  return std::stoull(text);
}

uint64_t control_group_limit() {
  uint64_t limit = number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes").value_or(UINT64_MAX);
  fs::path folder = "/sys/fs";
  for (const fs::path& name : fs::path("cgroup" + text_after("/proc/self/cgroup", "0::").value_or(""))) {
    limit = std::min(limit, number_after((folder /= name) / "memory.max").value_or(UINT64_MAX));
  }
  return limit;
}

}  // namespace

uint64_t host_bytes_available() {
  const std::optional<uint64_t> free_kib = number_after("/proc/meminfo", "MemAvailable:");
  if (!free_kib) return UINT64_MAX;
  const uint64_t limit = control_group_limit();
  const uint64_t own = 1024 * number_after("/proc/self/status", "RssAnon:").value_or(0);
  const uint64_t swap = 1024 * number_after("/proc/meminfo", "SwapFree:").value_or(0);
  return std::min(1024 * *free_kib, limit - std::min(limit, own)) + swap;
}

bool fits_host_memory(uint64_t bytes) {
  return bytes < uint64_t{16} << 20 || bytes <= host_bytes_available();
}

void require_host_memory(uint64_t bytes) {
  if (fits_host_memory(bytes)) return;
  throw out_of_host_memory("out of host memory: this work needs {} bytes more, and {} are available", bytes,
                           host_bytes_available());
}

}  // namespace zkgpu
