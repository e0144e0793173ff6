// Poseidon2 (https://eprint.iacr.org/2023/323; engine/math/poseidon2.hpp has its rounds) on 16 or 24 words of
// a field with P = c 2^k + 1, between 2^31 - 2^27 and 2^31.
//
// Words lie in [0, P), but in [-P, P) on their way into and through an S-box. For each half of the full
// rounds the table holds the first round's constants less P, then for each round one 64-bit addend per word,
// which the external matrix turns into the next round's constants. The partial rounds' constants follow.

#include "hash/poseidon2_31_layers.glsl"

const uint CONSTANT_BYTES = 4 * STATE_LENGTH, ADDEND_BYTES = 8 * STATE_LENGTH;
const uint PARTIAL_OFFSET = 2 * CONSTANT_BYTES + FULL_ROUNDS * ADDEND_BYTES;

void prepare_permutation() {}

// Returns (a b + addend) / R with no correction, for an addend in [0, P). Its magnitude is at most
// (P^2 + P + 2^31 P) / 2^32, which is below P. Casts in place of the unpacking would let NVIDIA's compiler
// widen the chain of products to 64 bits.
int signed_product(int a, int b, uvec2 addend) {
  const uint64_t product = wide_product(a, b) + packUint2x32(addend);
  const int quotient = int(unpackUint2x32(product).x * -P_INVERSE);
  return int(unpackUint2x32(product + wide_product(quotient, int(P))).y);
}

// Returns x^SBOX_DEGREE in Montgomery form, plus addend / R.
Element sbox(int x, uvec2 addend) {
  const uvec2 NONE = uvec2(0);
  const int square = signed_product(x, x, NONE);
  if (SBOX_DEGREE == 3) return lift(signed_product(square, x, addend));
  return lift(signed_product(signed_product(square, x, NONE), signed_product(square, square, NONE), addend));
}

Element sbox(int x) { return sbox(x, uvec2(0)); }
Element sbox(Element x) { return sbox(int(x)); }

void sbox_all(inout State state, Buffer constants, uint64_t offset) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 2) {
    const uvec4 addends = load_constants(constants, offset + 8 * i);
    state[i] = sbox(int(state[i]), addends.xy);
    state[i + 1] = sbox(int(state[i + 1]), addends.zw);
  }
}

#include "hash/poseidon2_31_partial.glsl"

// Each iteration starts with the matrix of the round before. That leaves the last matrix outside the loop,
// where a kernel pays only for the words that it reads.
void permute(inout State state, Buffer constants) {
  uint64_t offset = 0;
  [[dont_unroll]] for (uint round = 0; round < FULL_ROUNDS; ++round, offset += ADDEND_BYTES) {
    external_layer_less_p(state);
    [[dont_flatten]] if (round % (FULL_ROUNDS / 2) == 0) {
      lift_all(state);
      if (round > 0) partial_rounds(state, constants);
      add_constants(state, constants, offset);
      offset += CONSTANT_BYTES;
    }
    sbox_all(state, constants, offset);
  }
  external_layer_less_p(state);
  lift_all(state);
}
