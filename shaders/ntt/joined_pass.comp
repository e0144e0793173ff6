// In a low-degree extension, runs the last pass of the inverse NTT and the first pass of each coset's NTT in
// one trip through memory. Both work on the top digit of the coefficients. With y the output of the first, as
// in pass.comp, coset c gets
//
//   z_k = sum_j y_j * out_factor(c, j) * w^(-jk)
//
// The target has a batch for each coset, and an invocation writes the same points that it read. The layout is
// that of pass.comp. Input and output may be lazy (field/butterflies.glsl).
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "ntt/pass.glsl"

void main() {
  const Position position = own_position(LOG_RUN_IN);
  Line line = find_line(position.line);
  transform_line(position, line);
  Bundle coefficients[VALUES];
  EACH_VALUE(r) coefficients[r] = pack_lazily(values[r]);

  load_early_twiddles(args.joined_twiddles);
  line.batch *= JOINED_COSETS;
  [[dont_unroll]] for (uint coset = 0; coset < JOINED_COSETS; ++coset, ++line.batch) {
    const uint64_t first = coset * SIZE + position.t;
    EACH_VALUE(r) values[r] = scale(coefficients[r], load_element(args.out_factors, first + r * THREADS));
    transform_rounds(args.joined_twiddles, -ROOT_POWER);
    EACH_VALUE(r) elements[r] = pack_lazily(values[r]);
    store_elements(position, line);
  }
}
