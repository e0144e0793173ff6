#pragma once

#include <fcntl.h>

#include <array>
#include <optional>

#include "engine/base/text.hpp"
#include "engine/io/files/descriptor.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::io {

// Gives the lines of a file, each as soon as it has come. "-" is standard input.
class LineReader {
 public:
  explicit LineReader(const std::string& path)
      : name_(path == "-" ? "standard input" : escape(path)),
        file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (*file_ < 0) throw bad_input("cannot read {}: {}", name_, describe_errno(errno));
  }

  // Returns the next line that is not blank, without its end or a byte order mark, or none at the end of the
  // file. A line past the limit is cut, but stays past it. A failed read is thrown.
  std::optional<std::string> next() {
    while (fill()) {
      std::string line;
      for (bool has_ended = false; !has_ended && fill();) {
        const std::string_view piece = unread_.substr(0, unread_.find('\n'));
        has_ended = piece.size() < unread_.size();
        if (line.size() <= 2 * limits::line_bytes) line += piece;
        unread_.remove_prefix(piece.size() + (has_ended ? 1 : 0));
      }
      ++number_;
      if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
      if (line.ends_with('\r')) line.pop_back();
      if (line.size() > limits::line_bytes || !trim(line).empty()) return line;
    }
    return std::nullopt;
  }

  // Returns the number of the last line that was given, counted from 1.
  [[nodiscard]] uint64_t number() const { return number_; }

 private:
  // Returns whether anything is left.
  bool fill() {
    if (unread_.empty() && !is_at_end_)
      unread_ = {buffer_.data(), file_.read(std::as_writable_bytes(std::span(buffer_)), name_)};
    is_at_end_ = unread_.empty();
    return !is_at_end_;
  }

  std::string name_;
  Descriptor file_;
  std::array<char, 4096> buffer_{};
  std::string_view unread_;
  bool is_at_end_ = false;
  uint64_t number_ = 0;
};

}  // namespace zkgpu::io
