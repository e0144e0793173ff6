// Returns `count` points to affine form, and spoils them:
//
//   target[place of first + i] = (x (zz / zzz)^2, y / zzz) of sums[i]
//
// The sums have the layout and bounds of curve/point.glsl, and the target is in a .zkey's Montgomery form.
// Places are those of point_ntt/places.glsl, which leaves a number as it is if both its arguments are 0.
//
// Each of `runs` invocations (in G2, pairs) takes every runs-th point, and needs one inversion for them all,
// by Montgomery's trick. On the way up, zz and y are multiplied by the product of the earlier zzz. On the way
// down, the inverse of that product with the point's own zzz finishes the point. The inversion is Fermat's
// power.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "curve/point.glsl"
#include "point_ntt/places.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer sums;
  Buffer target;
  uint count;
  uint runs;
  uint first;
  uint log_distance;
  uint reversed_bits;
}
args;

Coordinate inverse(Coordinate x) {
  Coordinate result = one();
  [[dont_unroll]] for (int i = INVERSE_EXPONENT_BITS; i-- > 0;) {
    result = square(result);
    if ((INVERSE_EXPONENT[i / 32] >> i % 32 & 1) != 0) result = multiply(result, x);
  }
  return result;
}

void main() {
  if (TASK_INDEX >= args.runs) return;
  uint i = TASK_INDEX;
  Coordinate product = one();
  [[dont_unroll]] for (; i < args.count; i += args.runs) {
    Point a = load_point(args.sums, i);
    // With these coordinates infinity leaves the product alone, and comes out as zeros.
    const bool is_finite = !is_infinity(a);
    a = Point(a.x, multiply(either(is_finite, a.y, zero()), product), multiply(a.zz, product),
              either(is_finite, a.zzz, one()));
    store_point(args.sums, i, a);
    product = multiply(product, a.zzz);
  }

  product = inverse(product);
  [[dont_unroll]] while (i > TASK_INDEX) {
    i -= args.runs;
    const Point a = load_point(args.sums, i);
    const uint64_t x =
        2ul * DEGREE * place_of_end(args.first + i, args.log_distance, args.reversed_bits) + COMPONENT;
    store_stored(args.target, x, multiply(a.x, square(multiply(a.zz, product))));
    store_stored(args.target, x + DEGREE, multiply(a.y, product));
    product = multiply(product, a.zzz);
  }
}
