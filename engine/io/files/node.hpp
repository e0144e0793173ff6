// The values of a JSON document or of a YAML job. Scalars stay text, so that numbers keep every digit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace zkgpu::io {

struct Node {
  enum class Kind { null, boolean, scalar, list, map };

  Kind kind = Kind::null;
  uint32_t offset = 0;  // in the source's text; for a member of a map, that of its key
  std::string text{};
  std::string key{};
  std::shared_ptr<const std::vector<Node>> children{};  // shared by copies, and so by YAML's aliases

  [[nodiscard]] std::span<const Node> items() const { return children ? *children : std::span<const Node>{}; }

  // Returns the first member with that key, or null.
  [[nodiscard]] const Node* find(std::string_view wanted) const {
    const auto found = std::ranges::find(items(), wanted, &Node::key);
    return found == items().end() ? nullptr : &*found;
  }
};

}  // namespace zkgpu::io
