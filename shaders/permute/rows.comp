// Applies the permutation of hash/permutation.glsl to each row: target[row] = permute(source[row]). A row is
// STATE_LENGTH adjacent canonical words. An invocation takes one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer source;
  Buffer target;
  uint64_t rows;
}
args;

void main() {
  prepare_permutation();
  const uint64_t row = INVOCATION_INDEX;
  if (row >= args.rows) return;
  State state = load_state(args.source, row);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = to_word(state[i]);
  permute(state, args.constants);
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = from_word(state[i]);
  store_state(args.target, row, state);
}
