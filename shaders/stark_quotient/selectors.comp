// Plonky3's selectors for a trace of n rows, whose last row lies at the point l. With Z = x^n - 1, this fills
// four columns of the table (table.glsl) with
//
//   Z / (x - 1),   Z / (x - l),   x - l,   1 / Z.
//
// `call` opens with the coset's shift, its root of unity and l, in Montgomery form. Z is zero nowhere on the
// coset. An invocation takes one point.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "stark_quotient/table.glsl"

#include "field/inverse.glsl"

layout(push_constant) uniform Arguments {
  TABLE_HEADER
  Buffer call;
  uint log_rows;
}
args;

void main() {
  if (INVOCATION_INDEX >> args.log_points != 0) return;
  const uint row = uint(INVOCATION_INDEX);
  const Element x = multiply(load_element(args.call, 0),
                             power(load_element(args.call, 1), reverse_bits(row, args.log_points)));
  const Element vanishing = subtract(power(x, 1u << args.log_rows), MONTGOMERY_ONE);
  const Element from_first = subtract(x, MONTGOMERY_ONE), from_last = subtract(x, load_element(args.call, 2));

  // One inversion serves all three divisors.
  const Element both = multiply(from_first, from_last), inverse = invert(multiply(both, vanishing));
  const Element ratio = multiply(multiply(inverse, vanishing), vanishing);
  STORE_CELL(args.first_column, row, multiply(ratio, from_last));
  STORE_CELL(args.first_column + 1, row, multiply(ratio, from_first));
  STORE_CELL(args.first_column + 2, row, from_last);
  STORE_CELL(args.first_column + 3, row, multiply(inverse, both));
}
