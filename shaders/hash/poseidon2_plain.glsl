// Poseidon2 (https://eprint.iacr.org/2023/323) just as engine/math/poseidon2.hpp states it, over any field of
// one word and with any matrices. Words are below P throughout. The table holds elements in Montgomery form:
// the external matrix's block by rows, the diagonal, and the round constants in the order of use.

const int DIAGONAL_PLACE = 16;

layout(buffer_reference, buffer_reference_align = ELEMENT_BYTES) restrict readonly buffer Constant {
  Element value;
};

Element load_constant(Buffer table, uint place) {
  return Constant(locate(table, ELEMENT_BYTES * uint64_t(place))).value;
}

void prepare_permutation() {}

Element sbox(Element x) {
  Element power = x;
  [[unroll]] for (int bit = 5; bit >= 0; --bit) {
    if (SBOX_DEGREE >> bit > 1) {
      power = multiply(power, power);
      if ((SBOX_DEGREE >> bit & 1) != 0) power = multiply(power, x);
    }
  }
  return power;
}

Element[4] times_block(Element a, Element b, Element c, Element d, Buffer constants) {
  if (HAS_USUAL_BLOCK) {
    const Element ab = add(a, b), cd = add(c, d), abcd = add(ab, cd);
    const Element abbcd = add(abcd, b), abcdd = add(abcd, d);
    return Element[4](add(abbcd, ab), add(abbcd, add(c, c)), add(abcdd, cd), add(abcdd, add(a, a)));
  }
  const Element x[4] = Element[4](a, b, c, d);
  Element y[4] = Element[4](ZERO, ZERO, ZERO, ZERO);
  [[unroll]] for (int i = 0; i < 16; ++i) y[i / 4] =
      add(y[i / 4], multiply(x[i % 4], load_constant(constants, i)));
  return y;
}

void external_layer(inout State state, Buffer constants) {
  Element sums[4];
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const Element block[4] = times_block(state[i], state[i + 1], state[i + 2], state[i + 3], constants);
    [[unroll]] for (int j = 0; j < 4; ++j) {
      state[i + j] = block[j];
      sums[j] = i == 0 ? block[j] : add(sums[j], block[j]);
    }
  }
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = add(state[i], sums[i % 4]);
}

void internal_layer(inout State state, Buffer constants) {
  Element sum = state[1];
  [[unroll]] for (int i = 2; i < STATE_LENGTH; ++i) sum = add(sum, state[i]);
  sum = add(sum, state[0]);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    state[i] = add(multiply(state[i], load_constant(constants, DIAGONAL_PLACE + i)), sum);
  }
}

void permute(inout State state, Buffer constants) {
  external_layer(state, constants);
  uint place = DIAGONAL_PLACE + STATE_LENGTH;
  [[dont_unroll]] for (int round = 0; round < INITIAL_ROUNDS + PARTIAL_ROUNDS + FINAL_ROUNDS; ++round) {
    [[dont_flatten]] if (round >= INITIAL_ROUNDS && round < INITIAL_ROUNDS + PARTIAL_ROUNDS) {
      state[0] = sbox(add(state[0], load_constant(constants, place++)));
      internal_layer(state, constants);
    }
    else {
      [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] =
          sbox(add(state[i], load_constant(constants, place++)));
      external_layer(state, constants);
    }
  }
}
