#pragma once

#include <span>
#include <string>
#include <string_view>

namespace zkgpu::cli {

// Returns the name that `typed` most likely stands for, or nothing where none is close.
std::string_view closest_name(std::string_view typed, std::span<const std::string_view> names);

// Returns "did you mean ...?" where a name is close, and otherwise the list of them.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

}  // namespace zkgpu::cli
