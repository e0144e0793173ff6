// The points of a coset, and division by x - z at them. All values are in Montgomery form, and below P.
#include "field/field.glsl"

#include "field/extension.glsl"
#include "field/inverse.glsl"

layout(constant_id = 4) const bool BIT_REVERSED = true;

// The `call` buffer is a list of extension elements. Coefficients 0 and 1 of the first are the coset's shift
// and its root of unity.
Element point_of_row(Buffer call, uint row, uint log_rows) {
  const ExtensionElement coset = load_extension(call, 0);
  return multiply(coset[0], power(coset[1], BIT_REVERSED ? reverse_bits(row, log_rows) : row));
}

// Returns numerator(x) / denominator(x) for a Resolvent of engine/math/extension.hpp. call[first] holds the
// denominator's coefficients, and the DEGREE extension elements after it are the numerator's.
ExtensionElement resolve(Buffer call, uint first, Element x) {
  const ExtensionElement coefficients = load_extension(call, first);
  Element denominator = add(x, coefficients[0]);
  ExtensionElement numerator = load_extension(call, first + 1);
  [[unroll]] for (uint k = 1; k < DEGREE; ++k) {
    denominator = add(multiply(denominator, x), coefficients[k]);
    const ExtensionElement next = load_extension(call, first + 1 + k);
    EACH_COEFFICIENT(i) numerator[i] = add(multiply(numerator[i], x), next[i]);
  }
  const Element inverse = invert(denominator);
  EACH_COEFFICIENT(i) numerator[i] = multiply(numerator[i], inverse);
  return numerator;
}
