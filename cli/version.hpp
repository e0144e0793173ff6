#pragma once

#include <string_view>

namespace zkgpu::cli {

inline constexpr std::string_view version = ZKGPU_VERSION;

}  // namespace zkgpu::cli
