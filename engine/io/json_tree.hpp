#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/io/source.hpp"

namespace zkgpu::io {

// A value of a JSON document. A number is kept as its text, quoted or not, so it loses no digit.
struct JsonNode {
  enum class Kind { null, boolean, text, array, object, key };

  Kind kind = Kind::null;
  uint32_t offset = 0;  // in the source's text
  std::string text{};
  std::vector<JsonNode> children{};  // an object's are keys, and a key's is its value
};

// Also takes what Python prints: single quotes, trailing commas, True, False and None.
JsonNode parse_json_tree(const Source& source);

}  // namespace zkgpu::io
