#pragma once

#include <cstdint>
#include <vector>

#include "engine/math/bits.hpp"

namespace zkgpu {

// Where one layer lies among the rows of a tree.
struct TreeLayer {
  uint64_t first;
  uint64_t nodes;

  [[nodiscard]] uint64_t end() const { return first + nodes; }
};

// From the leaves up: depth + 1 layers.
inline std::vector<TreeLayer> tree_layers(uint64_t leaves, unsigned depth) {
  std::vector<TreeLayer> layers{{0, leaves}};
  while (layers.size() <= depth) layers.push_back({layers.back().end(), ceil_div(layers.back().nodes, 2)});
  return layers;
}

}  // namespace zkgpu
