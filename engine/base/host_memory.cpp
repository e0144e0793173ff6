#include "engine/base/host_memory.hpp"

#include "engine/base/control_groups.hpp"
#include "engine/base/error.hpp"

namespace zkgpu {

bool fits_host_memory(uint64_t bytes) { return bytes < uint64_t{16} << 20 || bytes <= memory_allowance(); }

void require_host_memory(uint64_t bytes) {
  if (fits_host_memory(bytes)) return;
  throw out_of_host_memory("out of host memory: this work needs {} bytes more, and {} are available", bytes,
                           memory_allowance());
}

}  // namespace zkgpu
