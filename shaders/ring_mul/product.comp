// c = a b mod x^SIZE + 1 or x^SIZE - 1, in registers and shared memory. Each line of ntt/tile.glsl takes one
// pair of polynomials.
//
// With F the NTT and t_j = psi^j the twist (psi = 1 in the cyclic ring), the product is c_j = F(F(t a)
// F(t b))_(-j) / (SIZE t_j): the forward transform serves for the inverse, read backwards. The twist is that
// of Lyubashevsky, Micciancio, Peikert and Rosen, "SWIFFT" (2008). Polynomials are rows of canonical
// elements.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "ntt/tile.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a, b, c, twiddles;
  Buffer twist, untwist;  // in Montgomery form: t_j, and R / (SIZE t_j), which also undoes the pointwise
                          // product's 1 / R
  uint64_t rows;
  uint b_row_step;  // 0 where one row of b serves all
}
args;

void main() {
  const Position position = own_position(0);
  const uint64_t own_row = (GROUP_INDEX << LOG_LINES) + position.line, row = min(own_row, args.rows - 1);

  // One copy of the NTT's code serves all three NTTs, which keeps it in the instruction cache.
  Element transformed_a[VALUES];
  [[dont_unroll]] for (uint step = 0; step < 3; ++step) {
    if (step < 2) {
      const Buffer operand = step == 0 ? args.a : args.b;
      const uint64_t first = ((step == 0 ? row : row * args.b_row_step) << LOG_SIZE) + position.t;
      EACH_VALUE(r) {
        values[r] = scale(load_element(operand, first + r * THREADS),
                          load_element(args.twist, uint64_t(position.t) + r * THREADS));
      }
    } else {
      EACH_VALUE(r) values[r] = scale(transformed_a[r], pack(values[r]));
    }
    transform_tile(args.twiddles);
    if (step == 0) {
      EACH_VALUE(r) transformed_a[r] = pack_lazily(values[r]);
    }
  }

  if (own_row != row) return;
  Element untwist[VALUES];
  EACH_VALUE(r) untwist[r] = load_element(args.untwist, low_bits(-position.t - r * THREADS, LOG_SIZE));
  EACH_VALUE(r) {
    const uint j = low_bits(-position.t - r * THREADS, LOG_SIZE);
    store_element(args.c, (row << LOG_SIZE) + j, multiply(pack_lazily(values[r]), untwist[r]));
  }
}
