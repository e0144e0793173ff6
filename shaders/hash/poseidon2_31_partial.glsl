// The partial rounds of Poseidon2 on words in [0, P). The including file gives `sbox`, which takes a value in
// [-P, P), and PARTIAL_OFFSET: from there the table has these rounds' constants, less P, 16 bytes apart.

void partial_round(inout State state, Buffer constants, uint64_t offset, bool is_first) {
  state[0] = sbox(int(state[0] + load_constants(constants, offset).x));
  internal_layer(state, is_first);
}

// Each round swaps the roles of a pair's words, so two rounds per iteration keep each in its register.
void partial_rounds(inout State state, Buffer constants) {
  const int LEADING = 2 - PARTIAL_ROUNDS % 2;
  pair_up(state);
  [[unroll]] for (int i = 0; i < LEADING; ++i) {
    partial_round(state, constants, PARTIAL_OFFSET + 16 * i, i == 0);
  }
  [[dont_unroll]] for (uint round = LEADING; round < PARTIAL_ROUNDS; round += 2) {
    const uint64_t offset = PARTIAL_OFFSET + 16 * round;
    [[unroll]] for (int i = 0; i < 2; ++i) partial_round(state, constants, offset + 16 * i, false);
  }
  unpair(state);
}
