// Searches for a proof of work (grinding), as engine/ops/grind.hpp defines it:
//
//   found = min(found, the least i < count with sample_after(start + i) & mask = 0)
//
// sample_after, in hash/duplex.glsl or hash/keccak.glsl, gives the layout of `sponge`. Every witness
// start + i is a canonical element of the data field. An invocation tries one witness.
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
