// The permutation that the macro VARIANT_<name> names, with its field. Every permutation gives:
//
//   prepare_permutation()      for the whole group to call, before anything else
//   permute(state, constants)  on Montgomery forms x R, below P, with the table that
//                              engine/kernels/permutation_table.cpp lays out
//
// Their loops stay rolled so that a kernel's inner work fits 32 KiB of code. Past that, an H100 waits for
// instructions, and takes up to twice as long.

#include "generated/hash/constants.glsl"

Element small_element(uint x) {
#if ELEMENT_BYTES == 32
  return Element(x, 0, 0, 0, 0, 0, 0, 0);
#else
  return x;
#endif
}

Element to_montgomery(Element x) { return multiply(x, MONTGOMERY_R); }
Element from_montgomery(Element x) { return multiply(x, small_element(1)); }

State load_state(Buffer states, uint64_t index) {
  State state;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = load_element(states, STATE_LENGTH * index + i);
  return state;
}

void store_state(Buffer states, uint64_t index, State state) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) store_element(states, STATE_LENGTH * index + i, state[i]);
}
