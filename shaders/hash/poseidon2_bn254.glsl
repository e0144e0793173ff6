// Poseidon2 on two or three words of BN254's scalar field. The external matrix adds the sum of the words to
// each; the internal one also doubles the last word first.
//
// One S-box serves every round, as it is long: a full round turns the words past it. The table holds the
// round constants in the order of use, each as nine limbs and three words of padding.
//
// Limbs here are unsigned, and are sums of at most five normal ones. An S-box gives less than 2P, so the
// words are below 8P after a full round. Every other partial round first reduces the idle words below 1.51 P;
// the three words are then below (7.1, 6.6, 8.1) P after that round and (18.7, 23.3, 32.9) P after the next.
// With its constant, an S-box thus takes less than 34 P.

#include "hash/bn254_sbox.glsl"

#define Words int[STATE_LENGTH][9]

const int LAST = STATE_LENGTH - 1;

void prepare_permutation() {}

Limbs load_round_constant(Buffer constants, uint index) {
  const uvec4 a = load_constants(constants, 3 * index), b = load_constants(constants, 3 * index + 1);
  return Limbs(ivec4(a).x, ivec4(a).y, ivec4(a).z, ivec4(a).w, ivec4(b).x, ivec4(b).y, ivec4(b).z, ivec4(b).w,
               int(load_constants(constants, 3 * index + 2).x));
}

Limbs normalise_unsigned(Limbs x) {
  [[unroll]] for (int i = 0; i < 8; ++i) {
    x[i + 1] += int(uint(x[i]) >> LIMB_BITS);
    x[i] &= int(LIMB_MASK);
  }
  return x;
}

// From normal limbs.
void external_layer(inout Words words) {
  Limbs sum = words[0];
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) sum = add_limbs(sum, words[i]);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) words[i] = add_limbs(words[i], sum);
}

// Only the first word need have normal limbs.
void internal_layer(inout Words words, bool reduce) {
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) words[i] = normalise_unsigned(words[i]);
  [[dont_flatten]] if (reduce) {
    [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) words[i] = reduce_roughly(words[i]);
  }
  const Limbs last = words[LAST];
  external_layer(words);
  words[LAST] = add_limbs(words[LAST], last);
}

void turn(inout Words words) {
  const Limbs first = words[0];
  [[unroll]] for (int i = 0; i < LAST; ++i) words[i] = words[i + 1];
  words[LAST] = first;
}

void permute(inout State state, Buffer constants) {
  const uint FIRST_PARTIAL = FULL_ROUNDS / 2 * STATE_LENGTH;
  Words words;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) words[i] = limbs_from_words(state[i]);
  external_layer(words);
  uint turns = 0;
  [[dont_unroll]] for (uint step = 0; step < 2 * FIRST_PARTIAL + PARTIAL_ROUNDS; ++step) {
    words[0] = fifth_power(normalise_unsigned(add_limbs(words[0], load_round_constant(constants, step))));
    const uint partial = step - FIRST_PARTIAL;
    [[dont_flatten]] if (partial < PARTIAL_ROUNDS) { internal_layer(words, partial % 2 == 0); }
    else {
      turn(words);
      turns = turns == LAST ? 0 : turns + 1;
      if (turns == 0) external_layer(words);
    }
  }
  // The external layer left sums of at most four normal limbs, which fit signed words.
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    state[i] = words_from_limbs(reduce_once(reduce_roughly(words[i])));
  }
}
