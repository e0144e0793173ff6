// Arithmetic in an extension for bulk work, on the base field's compile-time type and with no allocation.
#pragma once

#include <algorithm>

#include "engine/math/extension.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {

// A value has room for so many coefficients. Those past the degree are zero.
template <class BaseField, size_t Room>
class ExtensionArithmetic {
 public:
  using F = BaseField;
  using Value = std::array<F, Room>;

  explicit ExtensionArithmetic(const Extension& extension)
      : degree_(extension.degree), top_(from(std::span(extension.top).first(extension.degree))) {}

  static Value from(std::span<const Element> entry) {
    Value value;
    std::ranges::transform(entry, value.begin(), F::from);
    return value;
  }

  // Reads one of a list of stored entries.
  [[nodiscard]] Value load(std::span<const std::byte> entries, size_t index) const {
    Value value;
    for (size_t i = 0; i < degree_; ++i) value[i] = F::load(&entries[(index * degree_ + i) * sizeof(F)]);
    return value;
  }

  [[nodiscard]] ExtensionElement entry(const Value& value) const {
    ExtensionElement coefficients(degree_);
    for (size_t i = 0; i < degree_; ++i) coefficients[i] = value[i].element();
    return coefficients;
  }

  static void add_multiple(Value& sum, const Value& a, const F& factor) {
    for (size_t i = 0; i < Room; ++i) sum[i] += a[i] * factor;
  }

  // Returns sum + a b.
  [[nodiscard]] Value multiply(Value a, const Value& b, Value sum = {}) const {
    for (size_t j = 0; j < degree_; ++j) {
      add_multiple(sum, a, b[j]);
      const F overflow = std::exchange(a[degree_ - 1], F{});
      for (size_t i = Room - 1; i > 0; --i) a[i] = a[i - 1];
      a[0] = {};
      add_multiple(a, top_, overflow);
    }
    return sum;
  }

 private:
  size_t degree_;
  Value top_;
};

// Calls `action` with the extension's arithmetic. The 256-bit fields have no extensions.
void with_arithmetic(const Extension& extension, const auto& action) {
  with_field(extension.base, [&]<class F>(F) {
    if constexpr (sizeof(F) <= sizeof(uint64_t)) {
      if (extension.degree <= 4) return action(ExtensionArithmetic<F, 4>(extension));
      action(ExtensionArithmetic<F, Extension::most_degree>(extension));
    }
  });
}

}  // namespace zkgpu
