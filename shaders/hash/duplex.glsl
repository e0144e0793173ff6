// The last step of a duplex transcript over a field. `sponge` holds the state times R and the witness's
// weight times R^2, for permutations in Montgomery form. The state itself and the weight times R follow, for
// permutations in doubles.

// Adds the weighted witness to word `slot`, permutes, and reduces the last word of the rate into the data
// field. Returns the low 32 bits of that.
uint sample_after(Datum witness, Buffer sponge, uint slot, Buffer constants) {
#ifdef IN_DOUBLES
  const uint first = STATE_LENGTH + 1;
#else
  const uint first = 0;
#endif
  State state;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = load_element(sponge, first + i);
  const Element term = multiply(small_element(witness), load_element(sponge, first + STATE_LENGTH));
  const Element changed = add(load_element(sponge, first + slot), term);
  [[unroll]] for (int i = 0; i < RATE; ++i) {
    if (i == slot) state[i] = changed;
  }
  permute(state, constants);
  const Element word = from_word(state[RATE - 1]);
#if PACKING > 1
  uint64_t remainder = 0;
  [[unroll]] for (int i = 7; i >= 0; --i) remainder = (remainder << 32 | word[i]) % DATA_MODULUS;
  return uint(remainder);
#else
  return uint(word);
#endif
}
