#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/math/field.hpp"

namespace zkgpu {

// The field F[t] / (t^degree - constant - linear t).
struct Extension {
  FieldId base;
  unsigned degree;
  int constant;
  int linear;

  // Elements are `degree` coefficients, constant first.
  [[nodiscard]] std::vector<Element> multiply(std::span<const Element> a, std::span<const Element> b) const;
  // Returns the product of t and a.
  [[nodiscard]] std::vector<Element> times_t(std::span<const Element> a) const;
};

inline constexpr std::array<Extension, 4> extensions{{
    {FieldId::goldilocks, 2, 7, 0},
    {FieldId::goldilocks, 3, -1, 1},
    {FieldId::babybear, 4, 11, 0},
    {FieldId::koalabear, 4, 3, 0},
}};

// Returns null where the field has no extension of that degree.
constexpr const Extension* find_extension(FieldId base, size_t degree) {
  for (const Extension& extension : extensions) {
    if (extension.base == base && extension.degree == degree) return &extension;
  }
  return nullptr;
}

}  // namespace zkgpu
