#pragma once

#include <cstdint>

namespace zkgpu::vulkan {

// What plans may use of a device. The defaults are the least that Vulkan guarantees.
struct Limits {
  uint32_t shared_bytes = 16 * 1024;
  uint32_t invocations = 128;      // in a workgroup
  uint32_t groups = 65535;         // in a dispatch
  uint64_t slab_bytes = 1U << 30;  // in one allocation; a power of two
  uint32_t allocations = 4096;
  // The driver multiplies fastest with imulExtended; see engine/kernels/run/extended_products.hpp.
  bool extended_products = false;
  // The shaders run on a CPU, whose compiler is slow on long unrolled code.
  bool software = false;
  // Vulkan does not guarantee subgroup shuffles, which only the kernels over G2 need.
  bool lacks_shuffles = false;
  // Whether doubles multiply in 31-bit fields exactly, and faster than integers do. Only a trial can tell, so
  // a device's own limits never say so; see engine/kernels/hash/doubles.hpp.
  bool fast_doubles = false;
  // An NTT of this many elements has enough of even the largest tiles to keep a GPU busy.
  uint64_t filling_elements = 1U << 24;
  // Tests set this to give a short MSM windows of so many bits. At 0 the planner chooses.
  uint32_t msm_window_bits = 0;
};

}  // namespace zkgpu::vulkan
