// The points of a coset, and division by x - z at them. All values are in Montgomery form, and below P.
#include "field/field.glsl"

#include "field/extension.glsl"

layout(constant_id = 4) const bool BIT_REVERSED = true;

// A run's `call` buffer is a list of entries. The first opens with the coset's shift and its root.
Element point_of_row(Buffer call, uint row, uint log_rows) {
  const Entry coset = load_entry(call, 0);
  return multiply(coset[0], power(coset[1], BIT_REVERSED ? reverse_bits(row, log_rows) : row));
}

// Returns x^(P - 2).
Element invert(Element x) {
  Element result = x;
  [[dont_unroll]] for (int bit = ELEMENT_BYTES == 4 ? 29 : 62; bit >= 0; --bit) {
    result = multiply(result, result);
    if ((P - 2 >> bit & 1) != 0) result = multiply(result, x);
  }
  return result;
}

// Returns numerator(x) / denominator(x), as engine/math/extension.hpp defines them. Entry `first` is the
// denominator, and the DEGREE after it are the numerator.
Entry resolve(Buffer call, uint first, Element x) {
  const Entry coefficients = load_entry(call, first);
  Element denominator = add(x, coefficients[0]);
  Entry numerator = load_entry(call, first + 1);
  [[unroll]] for (uint k = 1; k < DEGREE; ++k) {
    denominator = add(multiply(denominator, x), coefficients[k]);
    const Entry next = load_entry(call, first + 1 + k);
    EACH_COEFFICIENT(i) numerator[i] = add(multiply(numerator[i], x), next[i]);
  }
  const Element inverse = invert(denominator);
  EACH_COEFFICIENT(i) numerator[i] = multiply(numerator[i], inverse);
  return numerator;
}
