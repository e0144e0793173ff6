// Lists of points that share each inversion, by Montgomery's trick: with p_i the product of the first i
// values, the inverse of value i is p_i / p_(i + 1). So an inverse costs three products, and a sum of affine
// points six.
#pragma once

#include <span>
#include <vector>

#include "engine/curves/group_law.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {

// In a list of this length, the one true inversion is a small part of the work.
inline constexpr uint64_t ample_list = 1024;

// Replaces each value by its inverse, and leaves the zeros.
template <class F>
void invert_each(std::vector<F>& values) {
  std::vector<F> products(values.size());
  F product = F::one();
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] != F{}) product = (products[i] = product) * values[i];
  }
  F inverse = product == F::one() ? product : product.inverse();
  for (size_t i = values.size(); i-- > 0;) {
    if (values[i] != F{}) values[i] = std::exchange(inverse, inverse * values[i]) * products[i];
  }
}

template <class F>
std::vector<Affine<F>> load_points(std::span<const std::byte> stored) {
  std::vector<Affine<F>> points(stored.size() / sizeof(Affine<F>));
  std::ranges::copy(stored, std::as_writable_bytes(std::span(points)).begin());
  return points;
}

template <class F>
void store_points(const std::vector<Affine<F>>& points, std::span<std::byte> target) {
  std::ranges::copy(std::as_bytes(std::span(points)), target.begin());
}

template <class F>
void store_affine(const std::vector<Xyzz<F>>& points, std::span<std::byte> target) {
  std::vector<F> inverses(points.size());
  std::ranges::transform(points, inverses.begin(), &Xyzz<F>::zzz);
  invert_each(inverses);
  for (size_t i = 0; i < points.size(); ++i)
    store(&target[i * sizeof(Affine<F>)], points[i].affine_given(inverses[i]));
}

// Adds terms[i] to sums[i] by the chord or the tangent. The two may be the same list.
template <class F>
void add_each(std::vector<Affine<F>>& sums, const std::vector<Affine<F>>& terms) {
  std::vector<F> inverses(sums.size());
  for (size_t i = 0; i < sums.size(); ++i) {
    const Affine<F>&a = sums[i], &b = terms[i];
    if (!a.is_infinity() && !b.is_infinity()) inverses[i] = a.x == b.x ? a.y + b.y : b.x - a.x;
  }
  invert_each(inverses);
  for (size_t i = 0; i < sums.size(); ++i) {
    const Affine<F>&a = sums[i], &b = terms[i];
    if (inverses[i] == F{}) {
      sums[i] = a.is_infinity() ? b : b.is_infinity() ? a : Affine<F>{};
      continue;
    }
    const auto thrice = [](const F& value) { return value + value + value; };
    const F slope = (a.x == b.x ? thrice(a.x.squared()) : b.y - a.y) * inverses[i];
    const F x = slope.squared() - a.x - b.x;
    sums[i] = {x, slope * (a.x - x) - a.y};
  }
}

}  // namespace zkgpu
