#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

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
  ssize_t patiently(short event, const Transfer& transfer) const {
    while (true) {
      const ssize_t moved = transfer();
      if (moved >= 0 || (errno != EINTR && errno != EAGAIN)) return moved;
      pollfd ready{number_, event, 0};
      poll(&ready, 1, -1);
    }
  }

 private:
  int number_ = -1;
};

}  // namespace zkgpu::io
