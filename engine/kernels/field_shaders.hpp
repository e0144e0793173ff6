// What the plans of kernels over shaders/field/ have in common.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine/base/wipe.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {

// Returns a name such as "fri_fold/halve.goldilocks".
inline std::string variant_of(std::string_view shader, FieldId field) {
  std::string name = std::string(shader).append(".").append(field_of(field).name);
  std::ranges::replace(name, '-', '_');
  return name;
}

inline std::vector<std::byte> word_table(size_t word_bytes, std::span<const Element> elements) {
  std::vector<std::byte> table;
  table.reserve(word_bytes * elements.size());
  for (const Element& element : elements) {
    const auto bytes = std::as_bytes(std::span(element.words)).first(word_bytes);
    table.insert(table.end(), bytes.begin(), bytes.end());
  }
  return table;
}

// Lays elements out as load_element reads them.
inline std::vector<std::byte> element_table(const Field& field, std::span<const Element> elements) {
  return word_table(field.element_bytes, elements);
}

// The elements may be secret arguments, so no copy of them is left behind.
inline std::vector<std::byte> montgomery_table(const Field& field, std::vector<Element> elements) {
  const Element one = to_montgomery(field, 1);
  for (Element& element : elements) element = field.multiply(element, one);
  std::vector<std::byte> table = element_table(field, elements);
  if (!elements.empty()) wipe(elements.data(), elements.size() * sizeof(Element));
  return table;
}

}  // namespace zkgpu::kernels
