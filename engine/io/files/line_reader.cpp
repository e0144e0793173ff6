#include "engine/io/files/line_reader.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>

#include <array>

#include "engine/base/text.hpp"
#include "engine/base/wipe.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::io {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

}  // namespace

bool is_request(std::string_view line) { return trim(line.substr(0, limits::path_bytes)).starts_with('{'); }

LineReader::LineReader(const std::string& path)
    : name_(path == "-" ? "standard input" : escape(path)),
      stopped_(eventfd(0, EFD_CLOEXEC)),
      buffer_(size_t{1} << 20) {
  if (*stopped_ >= 0)
    file_ = Descriptor(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (*file_ < 0) throw bad_input("cannot read {}: {}", name_, describe_errno(errno));
  fcntl(*file_, F_SETPIPE_SZ, buffer_.size());  // a pipe's default of 64 KiB costs many more wake-ups
}

std::optional<std::string> LineReader::next() {
  while (fill()) {
    std::string line = take_line();
    ++number_;
    if (line.ends_with('\r')) line.pop_back();
    if (line.size() > limits::path_bytes || !trim(line).empty()) return line;
  }
  return std::nullopt;
}

std::string LineReader::take_line() {
  std::string line;
  for (bool has_ended = false; !has_ended && fill();) {
    const std::string_view rest(unread_.data(), unread_.size()), piece = rest.substr(0, rest.find('\n'));
    has_ended = piece.size() < rest.size();
    // The byte more may be a carriage return.
    const size_t most_bytes = 1 + (is_request(line) ? limits::request_bytes : limits::path_bytes);
    if (line.size() <= most_bytes) line += piece;
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    wipe(unread_.data(), piece.size());
    unread_ = unread_.subspan(piece.size() + (has_ended ? 1 : 0));
  }
  return line;
}

void LineReader::stop() const { eventfd_write(*stopped_, 1); }

bool LineReader::fill() {
  if (unread_.empty() && !is_at_end_) {
    std::array<pollfd, 2> ready{{{*file_, POLLIN, 0}, {*stopped_, POLLIN, 0}}};
    while (poll(ready.data(), ready.size(), -1) < 0 && errno == EINTR) {
    }
    if (ready[1].revents == 0)
      unread_ = std::span(buffer_).first(file_.read(std::as_writable_bytes(std::span(buffer_)), name_));
  }
  is_at_end_ = unread_.empty();
  return !is_at_end_;
}

}  // namespace zkgpu::io
