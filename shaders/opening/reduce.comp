// Reduces the openings of a matrix's columns p_c to one codeword, by the DEEP quotient (Ben-Sasson, Goldberg,
// Kopparty and Saraf, ITCS 2020). At each point x of the matrix's coset it adds, for each opened point z,
//
//   (weight_z S(x) - claim_z) / (x - z),   S(x) = sum_c alpha^c p_c(x).
//
// `call` is a list of extension elements: the coset; for each z its weight, its claim and its resolvent
// (resolvent.glsl); and the powers of alpha. The claims, the matrix and the codewords are canonical, and all
// else is in Montgomery form.
//
// An invocation takes a stretch of one row, which lies in runs of `run` elements with `gap` others between
// them. The claims are subtracted in the first stretch only.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "opening/resolvent.glsl"
#include "opening/terms.glsl"

// IN_QUADS means that elements have 4 bytes, and that a stretch can be read in aligned loads of four.
layout(constant_id = 5) const bool IN_QUADS = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer matrix;
  Buffer source;
  Buffer target;
  Buffer call;
  Buffer top;
  uint64_t row_stride;
  uint64_t first_element;  // of the stretch in row 0
  uint64_t gap;
  uint run;
  uint first_run;  // what is left of the run in which the stretch starts
  uint first_column;
  uint columns;
  uint log_rows;
  uint points;
  uint has_source;
}
args;

const uint ENTRIES_PER_POINT = DEGREE + 3;

ExtensionElement combine_columns(uint row) {
  const uint first_power = 1 + args.points * ENTRIES_PER_POINT + args.first_column;
  ExtensionElement sum;
  EACH_COEFFICIENT(i) sum[i] = ZERO;
  uint64_t index = row * args.row_stride + args.first_element;
  for (uint column = 0, left_in_run = args.first_run; column < args.columns; column += 4) {
    Element elements[4], powers[4][8];
    if (IN_QUADS) {
      const uvec4 quad = Memory128(locate(args.matrix, 4 * (index + column))).value;
      EACH_TERM(k) elements[k] = quad[k];
    } else {
      EACH_TERM(k) {
        elements[k] = ZERO;
        if (column + k < args.columns) elements[k] = load_element(args.matrix, index);
        index += left_in_run == 1 ? args.gap + 1 : 1;
        left_in_run = left_in_run == 1 ? args.run : left_in_run - 1;
      }
    }
    EACH_TERM(k)
    powers[k] =
        load_extension(args.call, first_power + (IN_QUADS ? column + k : min(column + k, args.columns - 1)));
    add_products(sum, elements, powers);
  }
  return sum;
}

void main() {
  if (INVOCATION_INDEX >> args.log_rows != 0) return;
  const uint row = uint(INVOCATION_INDEX);
  const ExtensionElement combined = combine_columns(row);
  const Element x = point_of_row(args.call, row, args.log_rows);
  ExtensionElement sum;
  EACH_COEFFICIENT(i) sum[i] = ZERO;
  if (args.has_source != 0) sum = load_extension(args.source, row);
  [[dont_unroll]] for (uint first = 1; first < 1 + args.points * ENTRIES_PER_POINT;
                       first += ENTRIES_PER_POINT) {
    ExtensionElement claim = load_extension(args.call, first + 1);
    EACH_COEFFICIENT(i) claim[i] = args.first_column == 0 ? claim[i] : ZERO;
    const ExtensionElement shortfall =
        subtract_product(claim, combined, load_extension(args.call, first), args.top);
    sum = subtract_product(sum, shortfall, resolve(args.call, first + 2, x), args.top);
  }
  store_extension(args.target, row, sum);
}
