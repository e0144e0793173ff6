#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "engine/base/error.hpp"

namespace zkgpu::io {

inline std::string describe_errno(int error) { return std::generic_category().message(error); }

// Owns a file descriptor. A negative one stands for none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int operator*() const { return number_; }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0 || errno == EINTR; }

  // Repeats a read or a write that a signal broke off, or that a non-blocking pipe was not ready for.
  template <class Transfer>
  ssize_t retry_until_ready(short event, const Transfer& transfer) const {
    while (true) {
      const ssize_t moved = transfer();
      if (moved >= 0 || (errno != EINTR && errno != EAGAIN)) return moved;
      pollfd ready{number_, event, 0};
      poll(&ready, 1, -1);
    }
  }

  // Reads some bytes, from the file's position or from `offset`, and returns how many. 0 is the end of the
  // file, and never a failure: that is thrown, under the file's `name`.
  size_t read(std::span<std::byte> room, std::string_view name, off_t offset = -1) const {
    const ssize_t got = retry_until_ready(POLLIN, [&] {
      return offset < 0 ? ::read(number_, room.data(), room.size())
                        : pread(number_, room.data(), room.size(), offset);
    });
    if (got >= 0) return static_cast<size_t>(got);
    const int error = errno;
    throw bad_input("cannot read {}: {}", name, describe_errno(error))
        .as(error == EIO ? Failure::system : Failure::input);
  }

 private:
  int number_ = -1;
};

}  // namespace zkgpu::io
