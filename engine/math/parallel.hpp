#pragma once

#include <cstdint>
#include <functional>

namespace zkgpu {

// Calls action(begin, end) on every core, for ranges of at most `grain` items that together cover [0, count).
// A single range starts no thread. If an action throws, one of the exceptions is thrown again here.
void parallel_ranges(uint64_t count, uint64_t grain, const std::function<void(uint64_t, uint64_t)>& action);

// The grain for items that each cost about as much as `steps` field operations.
constexpr uint64_t grain_for(uint64_t steps) { return (uint64_t{1} << 16) / steps + 1; }

}  // namespace zkgpu
