// Fills a table with factor(u, j) = scale * u_ratio^u * (j_ratio * root^u)^j, for j < j_count. An invocation
// takes one u. A stepped table ends with the ratio between j + j_count and j. All values are in Montgomery
// form, and below P.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "field/butterflies.glsl"

// Whether the factors are written as twiddles, which only the wide fields do.
layout(constant_id = 0) const bool AS_TWIDDLES = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer table;
  Buffer constants;  // scale, u_ratio, j_ratio, root
  uint u_bits, reverses_u, j_count, is_stepped, u_stride, j_stride;
}
args;

void store_factor(uint index, Element factor) {
#if ELEMENT_BYTES == 32
  if (AS_TWIDDLES) store_twiddle(args.table, args.j_count << args.u_bits, index, factor);
#endif
  if (!AS_TWIDDLES) store_element(args.table, index, factor);
}

void main() {
  if (INVOCATION_INDEX >> args.u_bits != 0) return;
  const uint stored_u = uint(INVOCATION_INDEX);
  const uint u = args.reverses_u != 0 ? reverse_bits(stored_u, args.u_bits) : stored_u;

  // Makes the factor of j = 0 and the ratio, in a loop so that the long code of `power` is compiled once for
  // both.
  Element terms[2];
  [[dont_unroll]] for (uint i = 0; i < 2; ++i) {
    terms[1] =
        multiply(load_element(args.constants, 2 * i), power(load_element(args.constants, 2 * i + 1), u));
    if (i == 0) terms[0] = terms[1];
  }

  Element factor = terms[0];
  const Element ratio = terms[1];
  const uint first = stored_u * args.u_stride;
  [[dont_unroll]] for (uint j = 0; j < args.j_count; ++j) {
    store_factor(first + j * args.j_stride, factor);
    factor = multiply(factor, ratio);
  }
  if (args.is_stepped != 0)
    store_element(args.table, first + args.j_count * args.j_stride, power(ratio, args.j_count));
}
