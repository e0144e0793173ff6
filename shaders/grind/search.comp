// Lowers `found` to the least i < count for which the witness start + i passes: the sample that follows it
// has zeros under `mask`. An invocation tries one witness.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer sponge;
  Buffer found;
  uint64_t start;
  uint count;
  uint slot;
  uint mask;
}
args;

void main() {
  prepare_permutation();
  const uint i = uint(INVOCATION_INDEX);
  if (i >= args.count) return;
  if ((sample_after(Datum(args.start + i), args.sponge, args.slot, args.constants) & args.mask) == 0) {
    atomicMin(Memory32(locate(args.found, 0)).value, i);
  }
}
