#include "engine/math/extension.hpp"

#include "engine/math/prime_field.hpp"

namespace zkgpu {

ExtensionElement Extension::of(const Element& x) const {
  ExtensionElement entry(degree);
  entry[0] = x;
  return entry;
}

ExtensionElement Extension::add(ExtensionElement a, std::span<const Element> b) const {
  for (size_t i = 0; i < degree; ++i) a[i] = field_of(base).add(a[i], b[i]);
  return a;
}

ExtensionElement Extension::subtract(ExtensionElement a, std::span<const Element> b) const {
  for (size_t i = 0; i < degree; ++i) a[i] = field_of(base).add(a[i], field_of(base).negate(b[i]));
  return a;
}

ExtensionElement Extension::scale(ExtensionElement a, const Element& factor) const {
  for (Element& coefficient : a) coefficient = field_of(base).multiply(coefficient, factor);
  return a;
}

ExtensionElement Extension::multiply(std::span<const Element> a, std::span<const Element> b) const {
  return with_field(base, [&]<class F>(F) {
    std::array<F, 2 * most_degree> terms;
    for (size_t i = 0; i < degree; ++i) {
      for (size_t j = 0; j < degree; ++j) terms[i + j] += F::from(a[i]) * F::from(b[j]);
    }
    for (size_t high = degree - 1; high-- > 0;) {
      for (size_t j = 0; j < degree; ++j) terms[high + j] += terms[degree + high] * F::from(top[j]);
    }
    ExtensionElement product(degree);
    for (size_t i = 0; i < degree; ++i) product[i] = terms[i].element();
    return product;
  });
}

ExtensionElement Extension::times_t(std::span<const Element> a) const {
  ExtensionElement shifted{0};
  shifted.insert(shifted.end(), a.begin(), a.end() - 1);
  return add(scale({top.begin(), top.begin() + degree}, a.back()), shifted);
}

ExtensionElement Extension::power(const ExtensionElement& a, uint64_t exponent) const {
  if (exponent == 0) return of(1);
  const ExtensionElement even = power(multiply(a, a), exponent / 2);
  return exponent % 2 == 0 ? even : multiply(even, a);
}

ExtensionElement Extension::inverse(const ExtensionElement& a) const {
  const Resolvent at_zero = resolvent(a);
  return scale(at_zero.numerator.back(),
               field_of(base).negate(field_of(base).inverse(at_zero.denominator.back())));
}

// The coefficients come from the Faddeev-LeVerrier recurrence on the matrix of multiplication by z.
Resolvent Extension::resolvent(const ExtensionElement& z) const {
  const Field& field = field_of(base);
  Resolvent fraction;
  for (ExtensionElement next = of(1); fraction.numerator.size() < degree;) {
    fraction.numerator.push_back(next);
    next = multiply(next, z);
    Element trace;
    ExtensionElement column = next;
    for (size_t i = 0; i < degree; ++i, column = times_t(column)) trace = field.add(trace, column[i]);
    fraction.denominator.push_back(
        field.multiply(field.negate(trace), field.inverse(fraction.numerator.size())));
    next[0] = field.add(next[0], fraction.denominator.back());
  }
  return fraction;
}

}  // namespace zkgpu
