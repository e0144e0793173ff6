// One pass of the barycentric evaluation of a matrix's columns, p_c(z) = sum_i w_i p_c(x_i), with the weights
// of weights.comp. For r < sums and each column c,
//
//   target[r][c] = sum_k source[i][c] * (WEIGHTED ? weights[i] : 1),   where i = r + k * sums and k < terms
//
// Only the first pass is weighted, and turns base elements into extension elements. The weights are in
// Montgomery form.
//
// An invocation takes `terms` elements of one column. The source is canonical, with strides in elements and
// runs of `run` adjacent ones; the target is canonical, in the rows layout.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

#include "field/extension.glsl"
#include "opening/terms.glsl"

layout(constant_id = 4) const bool WEIGHTED = true;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source;
  Buffer weights;
  Buffer target;
  uint64_t row_length;
  uint64_t row_stride;
  uint64_t column_stride;
  uint64_t run;
  uint sums;
  uint terms;
}
args;

void main() {
  const uint64_t own = INVOCATION_INDEX, first_row = own / args.row_length, place = own % args.row_length;
  if (first_row >= args.sums) return;
  const uint64_t top = place / args.run * args.column_stride + place % args.run;
  ExtensionElement sum;
  EACH_COEFFICIENT(i) sum[i] = ZERO;
  for (uint term = 0; term < args.terms; term += 4) {
    Element elements[4], weights[4][8];
    EACH_TERM(k) {
      const uint row = uint(first_row) + min(term + k, args.terms - 1) * args.sums;
      const Element element = load_element(args.source, top + row * args.row_stride);
      elements[k] = term + k < args.terms ? element : ZERO;
      if (WEIGHTED) weights[k] = load_extension(args.weights, row);
      if (!WEIGHTED) sum[0] = add(sum[0], elements[k]);
    }
    if (WEIGHTED) add_products(sum, elements, weights);
  }
  if (WEIGHTED) {
    store_extension(args.target, own, sum);
  } else {
    store_element(args.target, own, sum[0]);
  }
}
