// Fills a table with factor(u, j) = scale * u_ratio^u * (j_ratio * root^u)^j, for u < 2^u_bits and j <
// 2^j_bits. Its index is u * u_stride + j * j_stride, with u perhaps bit-reversed. An invocation takes one u
// and a run of 2^run_bits values of j. A stepped table has one more j, which holds the ratio between j +
// 2^j_bits and j. All values are in Montgomery form, and below P.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "field/butterflies.glsl"

// Whether the factors are written as twiddles, which only the wide fields do.
layout(constant_id = 0) const bool AS_TWIDDLES = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer table;
  Buffer constants;  // scale, root
  Buffer ratios;     // u_ratio and j_ratio, at the next two indices
  uint u_ratio_index, j_ratio_index;
  uint u_bits, reverses_u, j_bits, run_bits, is_stepped, u_stride, j_stride;
}
args;

void store_factor(uint index, Element factor) {
#if ELEMENT_BYTES == 32
  if (AS_TWIDDLES) store_twiddle(args.table, 1u << (args.j_bits + args.u_bits), index, factor);
#endif
  if (!AS_TWIDDLES) store_element(args.table, index, factor);
}

void main() {
  if (INVOCATION_INDEX >> (args.u_bits + args.j_bits - args.run_bits) != 0) return;
  const uint stored_u = low_bits(uint(INVOCATION_INDEX), args.u_bits);
  const uint u = args.reverses_u != 0 ? reverse_bits(stored_u, args.u_bits) : stored_u;
  const uint first_j = uint(INVOCATION_INDEX >> args.u_bits) << args.run_bits;

  // The loop lets the long code of `power` be compiled once for both scale * u_ratio^u and j_ratio * root^u.
  const Element scale = load_element(args.constants, 0), root = load_element(args.constants, 1);
  const Element u_ratio = load_element(args.ratios, args.u_ratio_index);
  const Element j_ratio = load_element(args.ratios, args.j_ratio_index);
  Element terms[2];
  [[dont_unroll]] for (uint i = 0; i < 2; ++i) {
    terms[1] = multiply(i == 0 ? scale : j_ratio, power(i == 0 ? u_ratio : root, u));
    if (i == 0) terms[0] = terms[1];
  }

  Element ratio = terms[1];
  Element factor = multiply(terms[0], power(ratio, first_j));
  const uint first = stored_u * args.u_stride;
  [[dont_unroll]] for (uint j = 0; j < 1u << args.run_bits; ++j) {
    store_factor(first + (first_j + j) * args.j_stride, factor);
    factor = multiply(factor, ratio);
  }
  if (args.is_stepped == 0 || first_j != 0) return;
  [[dont_unroll]] for (uint bit = 0; bit < args.j_bits; ++bit) ratio = multiply(ratio, ratio);
  store_element(args.table, first + (args.j_stride << args.j_bits), ratio);
}
