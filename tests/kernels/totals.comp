// For each pair (a, b) of the operand's elements, a row of `most` a + b, (`most` - 1) a + b, and so on. A
// group takes one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"
#include "field/totals.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer values, results;
  uint count, most;
}
args;

void main() {
  const Element a = load_element(args.values, GROUP_INDEX / args.count),
                b = load_element(args.values, GROUP_INDEX % args.count);
  const Total total = total_of(a) * (args.most - gl_LocalInvocationID.x) + total_of(b);
  store_element(args.results, INVOCATION_INDEX, reduce_total(total));
}
