// The weights of the barycentric formula (Berrut and Trefethen, SIAM Review 46, 2004) on the n points x_i of
// a coset of shift s:
//
//   p(z) = sum_i w_i p(x_i),   w_i = (1 - (z / s)^n) / n * x_i / (x_i - z).
//
// `call` holds the coset, and then the resolvent of z (resolvent.glsl) with the factor (1 - (z / s)^n) / n in
// its numerator. An invocation writes one weight, an extension element in Montgomery form and below P. The
// weights are in the order of the matrix's rows, natural or bit-reversed.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "opening/resolvent.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer call;
  Buffer weights;
  uint log_rows;
}
args;

void main() {
  if (INVOCATION_INDEX >> args.log_rows != 0) return;
  const uint row = uint(INVOCATION_INDEX);
  const Element x = point_of_row(args.call, row, args.log_rows);
  ExtensionElement weight = resolve(args.call, 1, x);
  EACH_COEFFICIENT(i) weight[i] = multiply(weight[i], x);
  store_extension(args.weights, row, weight);
}
