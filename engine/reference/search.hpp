#pragma once

#include <atomic>
#include <optional>

#include "engine/base/parallel.hpp"

namespace zkgpu::reference {

// The least index in [begin, end) that passes the test, searched on every core.
template <class Test>
std::optional<uint64_t> find_first(uint64_t begin, uint64_t end, uint64_t grain, const Test& passes) {
  std::atomic<uint64_t> least = end;
  parallel_ranges(end - begin, grain, [&](uint64_t from, uint64_t to) {
    for (uint64_t i = begin + from; i < begin + to && i < least; ++i) {
      if (!passes(i)) continue;
      uint64_t seen = least;
      while (i < seen && !least.compare_exchange_weak(seen, i)) {
      }
    }
  });
  return least < end ? std::optional<uint64_t>(least) : std::nullopt;
}

}  // namespace zkgpu::reference
