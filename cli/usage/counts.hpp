// Ranges and sizes as options write them. `place` opens the message where the text is no such thing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zkgpu::cli {

struct CountRange {
  uint64_t first;
  uint64_t last;
};

// 2^16..2^24, or a count alone.
CountRange parse_range(std::string_view text, std::string_view place);

// A count, perhaps followed by K, M, G or T, which are binary however they are spelt (G, GB, GiB).
uint64_t parse_bytes(std::string_view text, std::string_view place);

// 2^20 for a large power of two, and otherwise decimal.
std::string count_text(uint64_t count);

}  // namespace zkgpu::cli
