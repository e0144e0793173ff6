#pragma once

#include <cstdint>

namespace zkgpu {

// Returns word `index` of SplitMix64 started at `seed`. Its state is a counter, so any word is one step away.
constexpr uint64_t split_mix(uint64_t seed, uint64_t index) {
  uint64_t z = seed + (index + 1) * 0x9e37'79b9'7f4a'7c15;
  z = (z ^ z >> 30) * 0xbf58'476d'1ce4'e5b9;
  z = (z ^ z >> 27) * 0x94d0'49bb'1331'11eb;
  return z ^ z >> 31;
}

}  // namespace zkgpu
