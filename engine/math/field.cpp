#include "engine/math/field.hpp"

#include "engine/math/prime_field.hpp"

namespace zkgpu {

Element Field::reduce(const Uint256& value) const {
  if (element_bytes < sizeof value) return Uint256{value}.divide(modulus.words[0]);
  return with_field(id, [&]<class F>(F) { return F::from(value).element(); });
}

Element Field::add(const Element& a, const Element& b) const {
  return montgomery::subtract(a, modulus - b, modulus);
}

Element Field::negate(const Element& a) const { return montgomery::subtract(Element{}, a, modulus); }

Element Field::multiply(const Element& a, const Element& b) const {
  return with_field(id, [&]<class F>(F) { return (F::from(a) * F::from(b)).element(); });
}

Element Field::power(const Element& base, const Uint256& exponent) const {
  return with_field(id, [&]<class F>(F) { return F::from(base).power(exponent).element(); });
}

Element Field::inverse(const Element& a) const { return power(a, modulus - 2); }

Element Field::root_from(uint64_t base, unsigned log_order) const {
  return power(base, (modulus - 1) >> log_order);
}

}  // namespace zkgpu
