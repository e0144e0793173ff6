// Copies evenly spaced runs of words, and packs them together:
//
//   target[i * run + j] = source[first + i * pitch + j],   for j < run
//
// An invocation copies one 32-bit word of any value.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source;
  Buffer target;
  uint64_t words;
  uint64_t first;
  uint64_t run;
  uint64_t pitch;
}
args;

void main() {
  const uint64_t word = INVOCATION_INDEX;
  if (word >= args.words) return;
  const uint64_t from = args.first + word / args.run * args.pitch + word % args.run;
  Memory32(locate(args.target, 4 * word)).value = Memory32(locate(args.source, 4 * from)).value;
}
