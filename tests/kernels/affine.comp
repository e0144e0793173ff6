// target[i] = FACTOR source[count - 1 - i] + addend, on 32-bit words. Reading backwards makes each group
// depend on the far end of the step before it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

layout(constant_id = 0) const uint FACTOR = 1;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  uint addend;
  Buffer source;
  Buffer target;
  uint64_t count;
}
args;

void main() {
  const uint64_t i = INVOCATION_INDEX;
  if (i >= args.count) return;
  const uint word = Memory32(locate(args.source, 4 * (args.count - 1 - i))).value;
  Memory32(locate(args.target, 4 * i)).value = FACTOR * word + args.addend;
}
