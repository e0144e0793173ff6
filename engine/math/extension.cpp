#include "engine/math/extension.hpp"

#include <cstdlib>

namespace zkgpu {

std::vector<Element> Extension::multiply(std::span<const Element> a, std::span<const Element> b) const {
  const Field& field = field_of(base);
  std::vector<Element> product(degree);
  for (size_t j = degree; j-- > 0;) {
    product = times_t(product);
    for (size_t i = 0; i < degree; ++i) product[i] = field.add(product[i], field.multiply(a[i], b[j]));
  }
  return product;
}

std::vector<Element> Extension::times_t(std::span<const Element> a) const {
  const Field& field = field_of(base);
  const auto top_times = [&](int factor) {
    const Element product = field.multiply(a.back(), static_cast<uint64_t>(std::abs(factor)));
    return factor < 0 ? field.negate(product) : product;
  };
  std::vector<Element> product{top_times(constant)};
  product.insert(product.end(), a.begin(), a.end() - 1);
  product[1] = field.add(product[1], top_times(linear));
  return product;
}

}  // namespace zkgpu
