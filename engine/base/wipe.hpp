#pragma once

#include <cstddef>
#include <cstring>

namespace zkgpu {

// Zeroes memory that may hold a secret, even where the compiler sees that it is about to be freed.
inline void wipe(void* start, size_t bytes) {
  std::memset(start, 0, bytes);
  asm volatile("" : : "r"(start) : "memory");
}

// Zeroes the stack below the caller, where the functions that have returned may have left a secret.
void wipe_stack();

// Marks work on a secret, for as long as it lives. The stack of its thread is wiped at its end, and that of
// each helper thread after each parallel loop.
class SecretWork {
 public:
  SecretWork();
  SecretWork(const SecretWork&) = delete;
  SecretWork& operator=(const SecretWork&) = delete;
  ~SecretWork();

  static bool is_on_this_thread();
};

}  // namespace zkgpu
