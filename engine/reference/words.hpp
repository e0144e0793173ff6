// A matrix's elements as values of its field's type.
#pragma once

#include <cstring>
#include <vector>

#include "engine/base/bits.hpp"
#include "engine/math/prime_field.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu::reference {

// Returns stored element `index`, bit for bit. A field type holds x as x R, so it reads the canonical element
// x as x / R. A linear map keeps that factor, and so needs no conversion on the way in or out.
template <class T>
T unconverted(const std::byte* elements, uint64_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), elements + index * sizeof value, sizeof value);
  return value;
}

// Returns all the elements, bit for bit. The matrix must have been allocated here, so that it is aligned.
template <class F>
F* unconverted(Matrix& matrix) {
  return reinterpret_cast<F*>(matrix.writable_bytes().data());
}

// Returns where row `index` of 2^log_size is stored. The map is its own inverse.
inline uint64_t position(uint64_t index, unsigned log_size, Order order) {
  return order == Order::natural ? index : reverse_bits(index, log_size);
}

// Gives factor * base^e for any e < 2^log_count, from two tables of about the square root of that size.
template <class F>
class Powers {
 public:
  Powers(const F& base, unsigned log_count, const F& factor = F::from(1))
      : low_bits_(log_count / 2),
        low_(progression(factor, base, low_bits_)),
        high_(progression(F::from(1), base.power(pow2(low_bits_)), log_count - low_bits_)) {}

  F operator[](uint64_t exponent) const {
    return low_[exponent & (low_.size() - 1)] * high_[exponent >> low_bits_];
  }

 private:
  static std::vector<F> progression(const F& first, const F& ratio, unsigned log_count) {
    std::vector<F> terms(pow2(log_count), first);
    for (size_t i = 1; i < terms.size(); ++i) terms[i] = terms[i - 1] * ratio;
    return terms;
  }

  unsigned low_bits_;
  std::vector<F> low_;
  std::vector<F> high_;
};

}  // namespace zkgpu::reference
