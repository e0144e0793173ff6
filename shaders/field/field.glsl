// The field that the macro VARIANT_<field> names. Every field gives:
//
//   Element                     a value as memory holds it, in ELEMENT_WORDS words; below P unless stated
//   ZERO, P
//   load_element, store_element by index in a Buffer
//   add, subtract
//   multiply(a, b)              a b / R, where R is 2^32, 2^64 or 2^261
//
// Data is never in Montgomery form. A known multiplier x comes from the host as the factor x R, and factors
// multiply to factors. FACTOR_ONE and FACTOR_R are those of 1 and R.

#include "generated/field/constants.glsl"

#define ELEMENT_WORDS (ELEMENT_BYTES / 4)

#if ELEMENT_BYTES == 4
#include "field/prime31.glsl"
#elif ELEMENT_BYTES == 8
#include "field/goldilocks.glsl"
#else
#include "field/prime256.glsl"
#endif

// a b.
Element multiply_plain(Element a, Element b) { return multiply(multiply(a, b), FACTOR_R); }

// The factor of x^exponent, from that of x.
Element power(Element factor, uint exponent) {
  Element result = FACTOR_ONE;
  [[dont_unroll]] for (; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = multiply(result, factor);
    factor = multiply(factor, factor);
  }
  return result;
}
