// For each pair (a, b) of the operand's elements, a row of ten results: a + b, a - b, a b, then a b / R twice
// and a w by way of working values (w is the twiddle of b), and 2^MAX_LOG_RADIX a and 2^(MAX_LOG_RADIX - 1)
// (a - b) w, whose limbs are as large as a transform can make them. The last two are (a - b) i, for the
// fourth root i, and the same with a and b replaced by their products with w, which may be negative.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/butterflies.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer values, twiddles, results;
  uint count;
}
args;

Working doubled(Working x, uint times) {
  for (uint i = 0; i < times; ++i) {
    Working twin = x;
    butterfly(x, twin, 0);
  }
  return x;
}

Element turned_difference(Working a, Working b) {
  butterfly(a, b, 1u << MAX_LOG_RADIX - 2);
  return pack(b);
}

void main() {
  const uint pair = uint(INVOCATION_INDEX);
  if (pair >= args.count * args.count) return;
  const Element a = load_element(args.values, pair / args.count),
                b = load_element(args.values, pair % args.count);
  const Twiddle w = load_twiddle(args.twiddles, args.count, pair % args.count);

  Working sum = unpack(a), difference = unpack(b);
  butterfly(sum, difference, 0);
  const Element results[10] = {
      add(a, b),
      subtract(a, b),
      multiply_plain(a, b),
      pack(scale(pack_lazily(unpack(a)), b)),
      pack(scale_quickly(a, b)),
      pack(resume(twiddle(unpack(a), w))),
      pack(resume(settle(doubled(unpack(a), MAX_LOG_RADIX)))),
      pack(resume(twiddle(doubled(difference, MAX_LOG_RADIX - 1), w))),
      turned_difference(unpack(a), unpack(b)),
      turned_difference(resume(twiddle(unpack(a), w)), resume(twiddle(unpack(b), w))),
  };
  for (uint i = 0; i < 10; ++i) store_element(args.results, 10 * pair + i, results[i]);
}
