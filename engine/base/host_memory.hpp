// Linux promises more memory than it has, and kills a process that takes it up on that. So we ask first.
#pragma once

#include <cstdint>

namespace zkgpu {

// Whether so many more bytes are available. Small amounts are not worth the asking.
bool fits_host_memory(uint64_t bytes);
// Throws unless they are.
void require_host_memory(uint64_t bytes);

}  // namespace zkgpu
