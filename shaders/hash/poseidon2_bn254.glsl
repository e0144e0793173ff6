// Poseidon2 (https://eprint.iacr.org/2023/323; engine/math/poseidon2.hpp has its rounds) on two or three
// words of BN254's scalar field. The external matrix adds the sum of the words to each; the internal one also
// doubles the last word first.
//
// The S-box's code is long, so the full rounds share one copy, and rotate the words through it. The table
// holds the round constants in the order of use, then the negated multiples of P that `shrink` adds. Each
// entry is nine normal limbs and three words of padding.
//
// Limbs here are unsigned, and are sums of at most six normal ones. An S-box gives less than 1.1 P, so words
// are below 4.4 P after a full round. A partial round first shrinks the idle words below 1.7 P, and leaves
// all below 8 P. With its constant, an S-box thus takes less than 9 P.

#include "hash/bn254_sbox.glsl"

#define Words int[STATE_LENGTH][9]

const int LAST = STATE_LENGTH - 1;
const uint SBOXES = FULL_ROUNDS * STATE_LENGTH + PARTIAL_ROUNDS;

void prepare_permutation() {}

Limbs load_entry(Buffer constants, uint index) {
  const uint64_t offset = 48 * index;
  const ivec4 a = ivec4(load_constants(constants, offset)), b = ivec4(load_constants(constants, offset + 16));
  return Limbs(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, int(load_constants(constants, offset + 32).x));
}

Limbs normalise_unsigned(Limbs x) {
  [[unroll]] for (int i = 0; i < 8; ++i) {
    x[i + 1] = int(uint(x[i + 1]) + (uint(x[i]) >> LIMB_BITS));
    x[i] &= int(LIMB_MASK);
  }
  return x;
}

// Takes a value below 8 P < 13 * 2^253 to normal limbs below 1.7 P. The top limb shows that x is at least q
// 2^253, and entry q takes away the largest multiple of P that fits in that.
Limbs shrink(Limbs x, Buffer constants) {
  return normalise_unsigned(
      add_limbs(x, load_entry(constants, SBOXES + (uint(x[8]) >> 253 - 8 * LIMB_BITS))));
}

// The words must have normal limbs.
void external_layer(inout Words words) {
  Limbs sum = words[0];
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) sum = add_limbs(sum, words[i]);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) words[i] = add_limbs(words[i], sum);
}

// Only the first word need have normal limbs.
void internal_layer(inout Words words, Buffer constants) {
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) words[i] = shrink(words[i], constants);
  const Limbs last = words[LAST];
  external_layer(words);
  words[LAST] = add_limbs(words[LAST], last);
}

void rotate_words(inout Words words) {
  const Limbs first = words[0];
  [[unroll]] for (int i = 0; i < LAST; ++i) words[i] = words[i + 1];
  words[LAST] = first;
}

void sbox(inout Words words, Buffer constants, uint step) {
  words[0] = fifth_power(normalise_unsigned(add_limbs(words[0], load_entry(constants, step))));
}

void permute(inout State state, Buffer constants) {
  const uint FIRST_PARTIAL = FULL_ROUNDS / 2 * STATE_LENGTH;
  Words words;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) words[i] = limbs_from_words(state[i]);
  external_layer(words);
  uint rotations = 0;
  [[dont_unroll]] for (uint step = 0; step < SBOXES; ++step) {
    if (step == FIRST_PARTIAL) {
      [[dont_unroll]] for (; step < FIRST_PARTIAL + PARTIAL_ROUNDS; ++step) {
        sbox(words, constants, step);
        internal_layer(words, constants);
      }
    }
    sbox(words, constants, step);
    rotate_words(words);
    rotations = rotations == LAST ? 0 : rotations + 1;
    if (rotations == 0) external_layer(words);
  }
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    state[i] = words_from_limbs(reduce_once(shrink(words[i], constants)));
  }
}
