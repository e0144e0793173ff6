// The weights of the barycentric formula (Berrut and Trefethen, SIAM Review 46, 2004) on the n points x_i of
// a coset of shift s:
//
//   p(z) = sum_i w_i p(x_i),   w_i = (1 - (z / s)^n) / n * x_i / (x_i - z).
//
// The call's entries are the coset, and the resolvent of z with the first factor in its numerator. An
// invocation writes one weight, in Montgomery form.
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
  Entry weight = resolve(args.call, 1, x);
  EACH_COEFFICIENT(i) weight[i] = multiply(weight[i], x);
  store_entry(args.weights, row, weight);
}
