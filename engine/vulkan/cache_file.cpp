#include "engine/vulkan/cache_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <string_view>

#include "engine/vulkan/options.hpp"

namespace zkgpu::vulkan {
namespace {

constexpr std::streamoff max_file_bytes = 64 << 20;

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string header_of(const std::string& key, std::span<const std::byte> bytes) {
  return fmt::format("zkgpu cache 1: {} {} {:016x}", key, bytes.size(), checksum(bytes));
}

}  // namespace

std::filesystem::path default_cache_directory() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  if (const auto cache = variable("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "zkgpu";
  if (const auto home = variable("HOME"); home.is_absolute()) return home / ".cache" / "zkgpu";
  return {};
}

uint64_t checksum(std::span<const std::byte> bytes) { return std::hash<std::string_view>{}(as_text(bytes)); }

std::vector<std::byte> CacheFile::read() const {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {};
  // The size is that of the open file, since another process may replace the one at the path.
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  if (size < 0 || size > max_file_bytes) return {};
  std::string text(static_cast<size_t>(size), '\0');
  file.seekg(0).read(text.data(), size);

  const size_t line_end = text.find('\n');
  if (line_end == std::string::npos) return {};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text)).subspan(line_end + 1);
  if (text.compare(0, line_end, header_of(key, bytes)) != 0) return {};
  return {bytes.begin(), bytes.end()};
}

void CacheFile::write(std::span<const std::byte> bytes) const {
  if (path.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  const std::string text = fmt::format("{}\n{}", header_of(key, bytes), as_text(bytes));
  std::string draft = path.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return;
  const bool whole = ::write(file, text.data(), text.size()) == std::ssize(text);
  if (close(file) != 0 || !whole || std::rename(draft.c_str(), path.c_str()) != 0) unlink(draft.c_str());
}

}  // namespace zkgpu::vulkan
