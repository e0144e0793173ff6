// Lowers `found` to the least w in [start, end) that passes: add w weight to word `slot` of a state, permute,
// and reduce the last word of the rate into the data field; its bits under `mask` must be zero. An invocation
// tries one w.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer sponge;  // the state in Montgomery form, then weight R^2
  Buffer found;
  uint start;
  uint end;
  uint slot;
  uint mask;
}
args;

uint sample_of(Element word) {
#if PACKING > 1
  uint64_t remainder = 0;
  [[unroll]] for (int i = 7; i >= 0; --i) remainder = (remainder << 32 | word[i]) % DATA_MODULUS;
  return uint(remainder);
#else
  return word;
#endif
}

void main() {
  prepare_permutation();
  const uint witness = args.start + uint(INVOCATION_INDEX);
  if (witness >= args.end) return;
  State state = load_state(args.sponge, 0);
  const Element term = multiply(small_element(witness), load_element(args.sponge, STATE_LENGTH));
  const Element changed = add(load_element(args.sponge, args.slot), term);
  [[unroll]] for (int i = 0; i < RATE; ++i) {
    if (i == args.slot) state[i] = changed;
  }
  permute(state, args.constants);
  if ((sample_of(from_montgomery(state[RATE - 1])) & args.mask) == 0) {
    atomicMin(Memory32(locate(args.found, 0)).value, witness);
  }
}
