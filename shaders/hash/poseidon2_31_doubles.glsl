// The permutation of poseidon2_31.glsl, for devices with fast doubles. Words are canonical. The full rounds
// hold them in doubles, where the external matrix needs no reductions: an S-box and its addend give less than
// 1.0001 P, and a row of the matrix adds up to at most 49.
//
// For each half of the full rounds the table holds a first row of words less P, and then for each round a row
// of addends up to P / 2 in magnitude. The external matrix turns the addends into the next round's constants,
// and the table's very first row into the first round's. The partial rounds' constants follow.

#include "field/prime31_doubles.glsl"
#include "hash/poseidon2_31_layers.glsl"

const uint ROW_BYTES = 4 * STATE_LENGTH;
const uint PARTIAL_OFFSET = (FULL_ROUNDS + 2) * ROW_BYTES;

#define Doubles double[STATE_LENGTH]

void prepare_permutation() {}

Element sbox(int x) { return lift(odd_power(loose(x), SBOX_DEGREE)); }

#include "hash/poseidon2_31_partial.glsl"

Doubles with_addends(State words, Buffer constants, uint64_t offset) {
  add_constants(words, constants, offset);
  Doubles x;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) x[i] = int(words[i]);
  return x;
}

void external_layer(inout Doubles x) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const double a = x[i], b = x[i + 1], c = x[i + 2], d = x[i + 3];
    const double ab = a + b, cd = c + d, abcd = ab + cd, abbcd = abcd + b, abcdd = abcd + d;
    x[i] = abbcd + ab;
    x[i + 1] = fma(2.0lf, c, abbcd);
    x[i + 2] = abcdd + cd;
    x[i + 3] = fma(2.0lf, a, abcdd);
  }
  [[unroll]] for (int i = 0; i < 4; ++i) {
    double sum = x[i];
    [[unroll]] for (int block = 4; block < STATE_LENGTH; block += 4) sum += x[block + i];
    [[unroll]] for (int block = 0; block < STATE_LENGTH; block += 4) x[block + i] =
        sealed_sum(x[block + i], sum);
  }
}

State reduced(Doubles x) {
  State state;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = lift(remainder(loose(x[i]), loose(1)));
  return state;
}

void permute(inout State state, Buffer constants) {
  uint64_t offset = 0;
  [[dont_unroll]] for (uint part = 0; part < 2; ++part) {
    Doubles x = with_addends(state, constants, offset);
    offset += ROW_BYTES;
    [[dont_flatten]] if (part == 0) external_layer(x);
    [[dont_unroll]] for (uint round = 0; round < FULL_ROUNDS / 2; ++round, offset += ROW_BYTES) {
      [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = odd_power(loose(x[i]), SBOX_DEGREE);
      x = with_addends(state, constants, offset);
      external_layer(x);
    }
    state = reduced(x);
    [[dont_flatten]] if (part == 0) partial_rounds(state, constants);
  }
}
