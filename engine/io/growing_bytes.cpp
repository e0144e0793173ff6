#include "engine/io/growing_bytes.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/host_memory.hpp"
#include "engine/base/wipe.hpp"

namespace zkgpu::io {

void GrowingBytes::Free::operator()(std::byte* block) const {
  wipe(block, bytes_to_wipe);
  std::free(block);
}

// The steps are bounded, so that an endless pipe is stopped when memory is short, and not long before.
void GrowingBytes::grow(size_t bytes) {
  const size_t capacity = capacity_ + std::min(capacity_, size_t{256} << 20) + bytes;
  require_host_memory(capacity - size_);
  const bool is_large = size_ >= large_bytes;
  auto* const grown =
      static_cast<std::byte*>(is_large ? std::realloc(data_.get(), capacity) : std::malloc(capacity));
  if (grown == nullptr) {
    throw out_of_host_memory(
        "out of host memory after {} bytes of input; a bin file, which is mapped, needs less", size_);
  }
  if (is_large) {
    std::ignore = data_.release();
  } else {
    std::copy_n(data_.get(), size_, grown);
  }
  data_.reset(grown);
  capacity_ = capacity;
}

}  // namespace zkgpu::io
