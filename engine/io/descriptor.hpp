#pragma once

#include <poll.h>
#include <sys/types.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace zkgpu::io {

inline std::string describe_errno(int error) { return std::generic_category().message(error); }

// Repeats a read or a write that a signal broke off, or that found an inherited non-blocking pipe not ready.
template <class Transfer>
ssize_t patiently(int descriptor, short event, const Transfer& transfer) {
  while (true) {
    const ssize_t moved = transfer();
    if (moved >= 0 || (errno != EINTR && errno != EAGAIN)) return moved;
    pollfd ready{descriptor, event, 0};
    poll(&ready, 1, -1);
  }
}

}  // namespace zkgpu::io
