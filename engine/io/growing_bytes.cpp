#include "engine/io/growing_bytes.hpp"

#include <unistd.h>

#include <algorithm>

#include "engine/math/error.hpp"

namespace zkgpu::io {

void GrowingBytes::grow(size_t bytes) {
  // The kernel promises more than it has, so an endless pipe would otherwise end in a kill with no message.
  const size_t most =
      static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) / 4 * 3 * static_cast<size_t>(getpagesize());
  const size_t capacity = std::min(2 * capacity_ + bytes, most);
  std::byte* const old = data_.release();
  auto* const grown =
      capacity < size_ + bytes ? nullptr : static_cast<std::byte*>(std::realloc(old, capacity));
  data_.reset(grown != nullptr ? grown : old);
  if (grown == nullptr) {
    throw system_failure(
        "out of host memory after {} bytes of input; a bin file, which is mapped, needs less", size_);
  }
  capacity_ = capacity;
}

}  // namespace zkgpu::io
