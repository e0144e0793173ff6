// Tip5. Words stay below P, as the lookup needs. The table holds the round constants in the order of use.

// Whether the matrix is a loop over its rows, for compilers that are slow on 512 products in a row.
layout(constant_id = 0) const bool ROLLED = false;

shared uint lookup_table[256];

void prepare_permutation() {
  for (uint byte = gl_LocalInvocationID.x; byte < 256; byte += gl_WorkGroupSize.x) {
    lookup_table[byte] = ((byte + 1) * (byte + 1) * (byte + 1) - 1) % 257;
  }
  barrier();
}

uint look_up_bytes(uint word) {
  uint result = 0;
  [[unroll]] for (int bit = 0; bit < 32; bit += 8) result |= lookup_table[word >> bit & 255] << bit;
  return result;
}

Element look_up(Element x) {
  return packUint2x32(uvec2(look_up_bytes(uint(x)), look_up_bytes(uint(x >> 32))));
}

Element seventh_power(Element x) {
  const Element square = multiply(x, x);
  return multiply(multiply(square, x), multiply(square, square));
}

// The column sums to less than 2^20, so the halves sum to less than 2^53. Their total is rest + top 2^64,
// which is rest + top EPSILON. That is below 2P, and is P or more exactly when one more EPSILON overflows.
Element matrix_row(State state, int row, uvec2 constant) {
  uint64_t low = constant.x;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    low += uint64_t(uint(state[i])) * MATRIX_COLUMN[row - i & STATE_LENGTH - 1];
  }
  uint64_t high = (low >> 32) + constant.y + (1ul << 32);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    high += uint64_t(uint(state[i] >> 32)) * MATRIX_COLUMN[row - i & STATE_LENGTH - 1];
  }
  const uint64_t beyond = packUint2x32(uvec2(low, high)) + (high >> 32) * EPSILON;
  return beyond - (uint(beyond >> 32) < uint(high) ? 0ul : EPSILON);
}

// Moves the words two places down, and puts the pair after them.
void push_pair(inout State state, Element a, Element b) {
  [[unroll]] for (int i = 2; i < STATE_LENGTH; ++i) state[i - 2] = state[i];
  state[STATE_LENGTH - 2] = a;
  state[STATE_LENGTH - 1] = b;
}

// The matrix is circulant, so turning the words brings on its next rows.
void next_rows(inout State state, inout State mixed, uvec4 constants) {
  push_pair(mixed, matrix_row(state, 0, constants.xy), matrix_row(state, 1, constants.zw));
  push_pair(state, state[0], state[1]);
}

void permute(inout State state, Buffer constants) {
  const uint PAIRS = STATE_LENGTH / 2;
  [[dont_unroll]] for (uint round = 0; round < ROUNDS; ++round) {
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
      state[i] = i < LOOKUP_WORDS ? look_up(state[i]) : seventh_power(state[i]);
    }
    State mixed = state;
    if (ROLLED) {
      [[dont_unroll]] for (uint i = 0; i < PAIRS; ++i)
          next_rows(state, mixed, load_constants(constants, PAIRS * round + i));
    } else {
      [[unroll]] for (uint i = 0; i < PAIRS; ++i)
          next_rows(state, mixed, load_constants(constants, PAIRS * round + i));
    }
    state = mixed;
  }
}
