// One pass of an NTT over memory: for every value of the row number's other bits, and every column,
//
//   y_k = out_factor_k * sum_j x_j * factor(u, j) * w^(jk)
//
// over one digit of LOG_SIZE bits, where u is the frequency that earlier passes have produced.
//
// Memory is [batch][row][column]. A column is a Bundle wide. A line is one (batch, rest, column), where
// `rest` is the row number without the digit. Each side has its own place and bit order for the digit, and
// may store `rest` bit-reversed, so all reordering happens here. Input may be lazy (field/butterflies.glsl);
// output is canonical in the last pass.
//
// In the first pass of a low-degree extension, u is the number of a coset, and all cosets read the same
// source rows.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "ntt/pass.glsl"

void main() {
  const Position in_position = own_position(LOG_RUN_IN), out_position = own_position(LOG_RUN_OUT);
#if BUNDLE > 1
  transform_line(in_position, find_line(in_position.line));
#else
  const Line in_line = find_line(in_position.line);
  load_early_twiddles(args.twiddles);
  load_elements(in_position, in_line);
  load_factors(in_position, in_line);
  // NVIDIA's compiler moves each load down to its first use, where their latencies add up. It moves none past
  // a barrier.
  if (DEALS > 0) barrier();
  if (DIGIT_IN == STAGED) reverse_elements(in_position, LOG_RUN_IN);
  apply_factors(in_position, in_line);
  transform_rounds(args.twiddles, ROOT_POWER);
#endif
  finish_values(out_position);
  store_elements(out_position, find_line(out_position.line));
}
