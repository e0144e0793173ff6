// What the plans of kernels over shaders/field/extension.glsl have in common.
#pragma once

#include "engine/kernels/field_shaders.hpp"
#include "engine/math/extension.hpp"

namespace zkgpu::kernels {

// Returns extension.glsl's specialisation constants, and then the kernel's own.
inline std::vector<uint32_t> extension_constants(const Extension& extension,
                                                 std::initializer_list<bool> own) {
  std::vector<uint32_t> constants{extension.degree, 0, 0, 0};
  for (unsigned j = 0; j < extension.degree; ++j) {
    const Element& top = extension.top.at(j);
    if (top != 0) constants[top == 1 ? 1 : top == field_of(extension.base).negate(1) ? 2 : 3] |= 1U << j;
  }
  constants.insert(constants.end(), own.begin(), own.end());
  return constants;
}

inline std::vector<std::byte> top_table(const Extension& extension) {
  return montgomery_table(field_of(extension.base), {extension.top.begin(), extension.top.end()});
}

}  // namespace zkgpu::kernels
