#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace zkgpu::cli {

using Json = nlohmann::ordered_json;

// Returns one line of ASCII. Bytes that are not UTF-8, as a file's name may hold, become U+FFFD.
inline std::string json_line(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace zkgpu::cli
