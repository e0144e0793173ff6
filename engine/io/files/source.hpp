#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <optional>

#include "engine/base/error.hpp"
#include "engine/io/files/growing_bytes.hpp"
#include "engine/io/files/node.hpp"

namespace zkgpu::io {

struct OpenOptions {
  // A stream may never end, so it is refused past this many bytes, unless it opens with `unlimited_magic`.
  uint64_t stream_limit = UINT64_MAX;
  std::string_view unlimited_magic{};
  bool is_secret = false;  // a name that leads to no file may then be the secret itself
  bool is_copied = false;  // a large file is then read whole, and later changes to it do not matter
};

// The whole of one input. Copies share their bytes.
class Source {
 public:
  // A large regular file is mapped, and anything else is read to its end. "-" is standard input, unless that
  // is a terminal. Touching a mapped file that another process has cut short raises SIGBUS.
  static Source open(const std::string& path, const OpenOptions& options = {});
  // Copies `contents`, as if they were read from a file of that name.
  static Source from_memory(const std::string& path, std::string_view contents);
  // Reads `contents` where they are, so they must outlive all that is read from them. Only the readers of
  // circom's files and of documents may take it, since others write to their source.
  static Source borrowing(const std::string& path, std::span<const std::byte> contents);
  static Source from_bytes(const std::string& path, GrowingBytes contents);
  // Makes an input of a value that was parsed from this source, such as a list that a job holds.
  [[nodiscard]] Source holding(const std::string& name, const Node& value) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  // Returns the escaped path, or "standard input".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] const std::optional<Node>& value() const { return value_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {data_.get(), size_}; }
  // Returns the bytes after any UTF-8 byte order mark.
  [[nodiscard]] std::string_view text() const;
  // Keeps the bytes from `offset` on alive. Writing to them never changes the file.
  [[nodiscard]] std::shared_ptr<std::byte> share(size_t offset = 0) const {
    return {data_, data_.get() + offset};
  }

  // Where these bytes lie in the mapped file, they take no memory until they are read again. Nothing near
  // them may have been written.
  void release(std::span<const std::byte> part) const;

  // These take an offset into text(). A place is "NAME: line L, column C".
  [[nodiscard]] size_t line(size_t offset) const;
  [[nodiscard]] std::string place(size_t offset) const;
  template <class... Args>
  [[nodiscard]] Error error(size_t offset, fmt::format_string<Args...> cause, Args&&... args) const {
    return bad_input(cause, std::forward<Args>(args)...).within(place(offset));
  }

  // Runs `read`, and puts that place before any failure of it. Finding a place scans the text before it.
  [[nodiscard]] auto read_at(size_t offset, const auto& read) const {
    try {
      return read();
    } catch (const Error& refusal) {
      throw refusal.within(place(offset));
    }
  }

  // A mapping shows what others write to its file. This returns a check, for when the bytes have been used,
  // which throws if the file has changed since it was opened. The check keeps no bytes alive.
  [[nodiscard]] std::function<void()> change_check() const;

 private:
  std::string path_;
  std::shared_ptr<std::byte> data_;
  size_t size_ = 0;
  std::optional<struct stat> mapped_file_;
  std::optional<Node> value_;
};

}  // namespace zkgpu::io
