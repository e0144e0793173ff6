#pragma once

#include "engine/data/circuit.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::reference {

// Adds up a circuit's terms with one Montgomery product each: the witness is scaled beforehand by `factor`,
// which is R over the factor that the coefficients carry.
class TermAdder {
 public:
  TermAdder(const Matrix& witness, const Element& factor)
      : p_(field_of(witness.shape().field()).modulus),
        p_inverse_(montgomery::word_inverse(p_.words[0])),
        scaled_(witness.shape()) {
    scale(witness.shape().field(), factor, witness.bytes(), scaled_.writable_bytes());
    values_ = scaled_.bytes().data();
  }

  // Adds the stored coefficient times that wire's value to the stored sum.
  void add(uint32_t wire, const std::byte* coefficient, std::byte* sum) const {
    const auto value = load<Element>(values_ + wire * sizeof(Element));
    const Element product = montgomery::multiply(load<Element>(coefficient), value, p_, p_inverse_);
    store(sum, montgomery::subtract(load<Element>(sum), p_ - product, p_));
  }

 private:
  Element p_;
  uint64_t p_inverse_;
  Matrix scaled_;
  const std::byte* values_;
};

}  // namespace zkgpu::reference
