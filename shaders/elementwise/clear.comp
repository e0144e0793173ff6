// Sets target[i] = 0 for i < count, in blocks of 16 bytes. An invocation takes one block.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer target;
  uint64_t count;
}
args;

void main() {
  if (INVOCATION_INDEX < args.count) Memory128(locate(args.target, 16 * INVOCATION_INDEX)).value = uvec4(0);
}
