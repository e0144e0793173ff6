// The field that the macro VARIANT_<field> names. Every field gives:
//
//   Element                     a value as memory holds it, in ELEMENT_WORDS words; below P unless stated
//   ZERO, P
//   load_element, store_element by index in a Buffer
//   add, subtract
//   multiply(a, b)              a b / R, where R is 2^32, 2^64 or 2^261
//
// Data is never in Montgomery form. A known multiplier x comes from the host in that form, x R, so that
// `multiply` by it gives a plain product. MONTGOMERY_ONE and MONTGOMERY_R are the forms of 1 and R.

#include "field/wide_product.glsl"
#include "generated/field/constants.glsl"

#define ELEMENT_WORDS (ELEMENT_BYTES / 4)

#if defined(ARITHMETIC_PRIME31)
#include "field/prime31.glsl"
#elif defined(ARITHMETIC_GOLDILOCKS)
#include "field/goldilocks.glsl"
#elif defined(ARITHMETIC_PRIME256)
#include "field/prime256.glsl"
#endif

// Returns a b, with no division by R.
Element multiply_plain(Element a, Element b) { return multiply(multiply(a, b), MONTGOMERY_R); }

// Takes the Montgomery form of x, and returns that of x^exponent.
Element power(Element factor, uint exponent) {
  Element result = MONTGOMERY_ONE;
  [[dont_unroll]] for (; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = multiply(result, factor);
    factor = multiply(factor, factor);
  }
  return result;
}
