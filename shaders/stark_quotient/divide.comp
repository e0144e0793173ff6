// Finishes a quotient from the table (table.glsl):
//
//   Q(x) = (the sum of all strands' sums at x) / (x^n - 1)
//
// An invocation takes one point, and writes its `degree` canonical coefficients as a row of the target.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "stark_quotient/table.glsl"

layout(push_constant) uniform Arguments {
  TABLE_HEADER
  Buffer target;
  uint inverse_column;
  uint strands;
  uint degree;
}
args;

void main() {
  if (INVOCATION_INDEX >> args.log_points != 0) return;
  const uint row = uint(INVOCATION_INDEX);
  const Element inverse = LOAD_CELL(args.inverse_column, row);
  for (uint i = 0; i < args.degree; ++i) {
    Element sum = ZERO;
    for (uint strand = 0; strand < args.strands; ++strand)
      sum = add(sum, LOAD_CELL(args.first_column + strand * args.degree + i, row));
    store_element(args.target, uint64_t(row) * args.degree + i, multiply(sum, inverse));
  }
}
