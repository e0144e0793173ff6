// What the plans of kernels over shaders/field/ have in common.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {

// Returns a name such as "fold/halve.goldilocks".
inline std::string variant_of(std::string_view shader, FieldId field) {
  std::string name = std::string(shader).append(".").append(field_of(field).name);
  std::ranges::replace(name, '-', '_');
  return name;
}

// Lays elements out as load_element reads them.
inline std::vector<std::byte> element_table(const Field& field, std::span<const Element> elements) {
  std::vector<std::byte> table;
  for (const Element& element : elements) {
    const auto bytes = std::as_bytes(std::span(element.words)).first(field.element_bytes);
    table.insert(table.end(), bytes.begin(), bytes.end());
  }
  return table;
}

inline std::vector<std::byte> montgomery_table(const Field& field, std::vector<Element> elements) {
  for (Element& element : elements) element = to_montgomery(field, element);
  return element_table(field, elements);
}

}  // namespace zkgpu::kernels
