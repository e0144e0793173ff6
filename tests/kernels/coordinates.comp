// Each invocation takes the limbs of its components of a, b, c and d, and gives those of a^2, a b and a b - c
// d.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/coordinate.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source;
  Buffer target;
}
args;

Fq load(uint index) {
  Fq x;
  EACH_LIMB(i)
  x[i] = int(Memory32(locate(args.source, 4 * ((4 * INVOCATION_INDEX + index) * LIMBS + i))).value);
  return x;
}

void store(uint index, Fq x) {
  EACH_LIMB(i) Memory32(locate(args.target, 4 * ((3 * INVOCATION_INDEX + index) * LIMBS + i))).value = x[i];
}

void main() {
  const Coordinate a = load(0), b = load(1);
  store(0, square(a));
  store(1, multiply(a, b));
  store(2, difference_of_products(a, b, load(2), load(3)));
}
