#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/math/field.hpp"

namespace zkgpu {

// An element of an extension: its coefficients, constant first.
using ExtensionElement = std::vector<Element>;

// 1 / (x - z) as numerator(x) / denominator(x), for one z and any other x of the base field. The denominator
// is z's characteristic polynomial, so only a base element has to be inverted. Coefficients come highest
// first, without the denominator's leading 1.
struct Resolvent {
  std::vector<ExtensionElement> numerator;
  std::vector<Element> denominator;
};

// F[t] modulo a monic polynomial.
struct Extension {
  static constexpr unsigned most_degree = 8;

  FieldId base;
  unsigned degree;
  std::array<Element, most_degree> top;  // the coefficients of t^degree, reduced

  [[nodiscard]] ExtensionElement of(const Element& x) const;
  [[nodiscard]] ExtensionElement add(ExtensionElement a, std::span<const Element> b) const;
  [[nodiscard]] ExtensionElement subtract(ExtensionElement a, std::span<const Element> b) const;
  [[nodiscard]] ExtensionElement scale(ExtensionElement a, const Element& factor) const;
  [[nodiscard]] ExtensionElement multiply(std::span<const Element> a, std::span<const Element> b) const;
  // Returns the product of t and a.
  [[nodiscard]] ExtensionElement times_t(std::span<const Element> a) const;
  [[nodiscard]] ExtensionElement power(const ExtensionElement& a, uint64_t exponent) const;
  // The inverse of 0 is given as 0.
  [[nodiscard]] ExtensionElement inverse(const ExtensionElement& a) const;
  [[nodiscard]] Resolvent resolvent(const ExtensionElement& z) const;

  friend bool operator==(const Extension&, const Extension&) = default;
};

// The extensions that the supported provers use.
inline constexpr std::array<Extension, 4> extensions{{
    {FieldId::goldilocks, 2, {7}},
    {FieldId::goldilocks, 3, {field_of(FieldId::goldilocks).modulus - 1, 1}},
    {FieldId::babybear, 4, {11}},
    {FieldId::koalabear, 4, {3}},
}};

// Returns null where the field has no extension of that degree.
constexpr const Extension* find_extension(FieldId base, size_t degree) {
  for (const Extension& extension : extensions) {
    if (extension.base == base && extension.degree == degree) return &extension;
  }
  return nullptr;
}

}  // namespace zkgpu
