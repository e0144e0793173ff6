#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace zkgpu::io {

// The whole of one input. Copies share their bytes.
class Source {
 public:
  static constexpr uint64_t unlimited = UINT64_MAX;

  // A regular file is mapped, and anything else is read to its end. "-" is standard input, unless that is a
  // terminal. Touching a mapped file that another process has cut short raises SIGBUS. A stream, which may
  // never end, is refused as soon as it passes `stream_limit` bytes.
  static Source open(const std::string& path, uint64_t stream_limit = unlimited);

  // A copy of `contents`, as if read from a file of that name.
  static Source from_memory(const std::string& path, std::string_view contents);

  [[nodiscard]] const std::string& path() const { return path_; }
  // For messages: the escaped path, or "standard input".
  [[nodiscard]] std::string name() const;

  [[nodiscard]] std::span<const std::byte> bytes() const { return {data_.get(), size_}; }
  // The bytes after any UTF-8 byte order mark.
  [[nodiscard]] std::string_view text() const;
  // Keeps the bytes from `offset` on alive. Writing to them never changes the file.
  [[nodiscard]] std::shared_ptr<std::byte> share(size_t offset = 0) const {
    return {data_, data_.get() + offset};
  }

  // "NAME: line L, column C" for an offset into text().
  [[nodiscard]] std::string place(size_t offset) const;

 private:
  Source(std::string path, std::shared_ptr<std::byte> data, size_t size);

  std::string path_;
  std::shared_ptr<std::byte> data_;
  size_t size_;
};

}  // namespace zkgpu::io
