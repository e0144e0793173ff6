// Writes layers of a Merkle tree, parent = compress(left, right), with the layout and ranges of tree.glsl.
//
// An invocation makes one node of the first new layer. Each further layer passes through shared memory and
// leaves half of the invocations idle, so 2^(levels - 1) is at most the size of a workgroup.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

#include "hash/digest.glsl"
#include "merkle/tree.glsl"

shared Word passed[DIGEST_LENGTH][gl_WorkGroupSize.x];

void load_children(inout State state, uint64_t parent) {
  [[unroll]] for (int side = 0; side < 2; ++side) {
    const uint64_t child = 2 * parent + side;
    const Digest digest = load_digest(args.source, source_of(child));
    [[unroll]] for (int i = 0; i < DIGEST_LENGTH; ++i) {
      state[DIGEST_LENGTH * side + i] = child < args.nodes ? digest[i] : ZERO_WORD;
    }
  }
}

// The digests of invocations 2i and 2i + 1 become the children of invocation i.
void pass_up(inout State state, bool exists) {
  const uint own = gl_LocalInvocationID.x, left = 2 * own % gl_WorkGroupSize.x;
  barrier();
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; ++i) passed[i][own] = exists ? state[i] : ZERO_WORD;
  barrier();
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; ++i) {
    state[i] = passed[i][left];
    state[DIGEST_LENGTH + i] = passed[i][left + 1];
  }
}

void main() {
  prepare_permutation();
  State state;
  load_children(state, INVOCATION_INDEX);
  uint64_t first = args.target_first, nodes = args.nodes;
  [[dont_unroll]] for (uint level = 0; level < args.levels; ++level) {
    nodes = (nodes + 1) / 2;
    const uint busy = gl_WorkGroupSize.x >> level;
    const uint64_t node = GROUP_INDEX * busy + gl_LocalInvocationID.x;
    const bool exists = gl_LocalInvocationID.x < busy && node < nodes;
    if (exists) {
      [[unroll]] for (int i = 2 * DIGEST_LENGTH; i < STATE_LENGTH; ++i) state[i] = FILLER;
      permute(state, args.constants);
      store_digest(args.target, first + node, state);
    }
    first += nodes;
    if (level + 1 < args.levels) pass_up(state, exists);
  }
}
