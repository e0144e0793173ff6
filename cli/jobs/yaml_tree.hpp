// A YAML document as a small tree, whose scalars stay text, so that numbers keep every digit.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/math/error.hpp"

namespace zkgpu::cli {

struct YamlNode {
  enum class Kind { null, scalar, list, map };
  struct Entry {
    std::string key;  // empty in a list
    size_t line;
    std::shared_ptr<const YamlNode> value;  // an alias shares its anchor's
  };

  Kind kind = Kind::null;
  std::string text{};
  std::vector<Entry> entries{};

  // Null where there is no such key.
  [[nodiscard]] const Entry* find(std::string_view key) const;
};

// The one document of a file, within the limits of a job. `file` is for messages.
YamlNode::Entry parse_yaml(std::string_view text, const std::string& file);

std::string to_json(const YamlNode& node);

// The same failure, with its place in front.
Error at_line(const std::string& file, size_t line, const Error& error);

}  // namespace zkgpu::cli
