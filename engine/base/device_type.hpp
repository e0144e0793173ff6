#pragma once

#include <array>
#include <string_view>

namespace zkgpu {

// The best comes first.
enum class DeviceType { discrete, integrated, software, reference };

constexpr std::string_view name_of(DeviceType type) {
  return std::array{"discrete", "integrated", "software", "reference"}.at(static_cast<size_t>(type));
}

constexpr bool is_gpu(DeviceType type) {
  return type == DeviceType::discrete || type == DeviceType::integrated;
}

}  // namespace zkgpu
