// Checks a permutation against known answers, for the trial in engine/kernels/hash/doubles.cpp. A case in
// `answers` is STATE_LENGTH + 1 canonical words: an input state, then the last word of its output. Invocation
// i runs case i mod `cases`, and sets found = min(found, i) if its own last word differs.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer answers;
  Buffer found;
  uint cases;
}
args;

void main() {
  prepare_permutation();
  const uint i = uint(INVOCATION_INDEX), first = i % args.cases * (STATE_LENGTH + 1);
  State state;
  [[unroll]] for (int j = 0; j < STATE_LENGTH; ++j) state[j] = to_word(load_word(args.answers, first + j));
  permute(state, args.constants);
  if (from_word(state[STATE_LENGTH - 1]) != load_word(args.answers, first + STATE_LENGTH))
    atomicMin(Memory32(locate(args.found, 0)).value, i);
}
