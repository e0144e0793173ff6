#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/base/text.hpp"

namespace zkgpu::cli {

// Returns the name that `typed` most likely stands for, or nothing where none is close.
std::string_view closest_name(std::string_view typed, std::span<const std::string_view> names);

// Whether two close names have other digits, as another version, curve or size has. A slip of the fingers
// swaps digits or leaves off the end.
bool differs_in_number(std::string_view typed, std::string_view name);

// Returns "did you mean ...?" where a name is close, and otherwise the list of them.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

}  // namespace zkgpu::cli
