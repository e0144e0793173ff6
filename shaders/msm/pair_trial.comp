// Tests that the two invocations of a point of G2 (curve/coordinate.glsl) read each other's components, for
// the trial in engine/kernels/points/pairs.cpp. As in a sum of points, pairs loop for different lengths, and
// only some take a branch. Invocation i sets found = min(found, i) if it ever receives anything but its
// partner's word.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/coordinate.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer found;
}
args;

int word_of(uint invocation, uint turn) { return int(invocation << 8 | turn); }

bool hears_partner(uint turn) {
  const uint own = uint(INVOCATION_INDEX);
  Fq words = zero();
  words[0] = word_of(own, turn);
  return other_component(words)[0] == word_of(own ^ 1, turn);
}

void main() {
  uint wrong = 0;
  [[dont_unroll]] for (uint turn = 0; turn <= TASK_INDEX % 7; ++turn) {
    wrong |= uint(!hears_partner(turn));
    [[dont_flatten]] if ((TASK_INDEX + turn) % 3 == 0) wrong |= uint(!hears_partner(turn + 8));
    wrong |= uint(!hears_partner(turn + 16));
  }
  if (wrong != 0) atomicMin(Memory32(locate(args.found, 0)).value, uint(INVOCATION_INDEX));
}
