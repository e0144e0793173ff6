#pragma once

#include <cstddef>
#include <cstring>

namespace zkgpu {

// Zeroes memory that may hold a secret, even where the compiler sees that it is about to be freed.
inline void wipe(void* start, size_t bytes) {
  std::memset(start, 0, bytes);
  asm volatile("" : : "r"(start) : "memory");
}

}  // namespace zkgpu
