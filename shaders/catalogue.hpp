// The SPIR-V that the build puts into the executable.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace zkgpu::shaders {

struct Shader {
  std::string_view name;  // such as "ntt/pass.goldilocks"
  std::span<const uint32_t> code;
};

std::vector<Shader> built_in();

}  // namespace zkgpu::shaders
