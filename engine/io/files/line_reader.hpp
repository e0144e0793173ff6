#pragma once

#include <optional>
#include <vector>

#include "engine/io/files/descriptor.hpp"

namespace zkgpu::io {

// Gives the lines of a batch's list, each as soon as it has come. "-" is standard input. A line may hold a
// secret, so nothing of it stays behind here.
class LineReader {
 public:
  explicit LineReader(const std::string& path);

  // Returns the next line that is not blank, without its end or a byte order mark, or none at the end of the
  // file. A line past its limit is cut, but stays past it. A failed read is thrown.
  std::optional<std::string> next();

  // Returns the number of the last line that was given, counted from 1.
  [[nodiscard]] uint64_t number() const { return number_; }

  // Ends the file here, even for a read that another thread is waiting in.
  void stop() const;

 private:
  std::string take_line();
  // Returns whether anything is left.
  bool fill();

  std::string name_;
  Descriptor file_, stopped_;
  std::vector<char> buffer_;
  std::span<char> unread_;
  bool is_at_end_ = false;
  uint64_t number_ = 0;
};

// Whether the line opens as a JSON object does.
bool is_request(std::string_view line);

}  // namespace zkgpu::io
