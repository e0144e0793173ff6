// Points of y^2 = x^3 + b as (x / zz, y / zzz), with zz^3 = zzz^2. Infinity has zeros for all the limbs of
// zz. Addition is add-2008-s of https://hyperelliptic.org/EFD/g1p/auto-shortw-xyzz.html. Doubling differs
// from it only in p, r and one term, so the two share one copy of the long arithmetic.
//
// Limbs are normal. In units of Q, |x| and |y| stay below 2^SPARE_BITS, the bound of a point just read, and
// |zz| and |zzz| below 1. The tightest case is BN254's G2, where 2^SPARE_BITS is 32 and a component of a
// product is below 0.65 + 2 a b / 169. There p and r are below 33.1, the components of their squares 7.2 and
// 13.7, ppp and q 4.8, the new x 13.7 + 3 * 4.8 = 28.1, and the new y 16.

#include "curve/coordinate.glsl"

struct Point {
  Coordinate x, y, zz, zzz;
};

// In scratch memory a point is just its limbs.
const int POINT_WORDS = 4 * DEGREE * LIMBS;

Point infinity() { return Point(zero(), zero(), zero(), zero()); }

bool has_zero_limbs(Coordinate a) {
  int limbs = 0;
  EACH_LIMB(i) limbs |= a[i];
  return in_each_component(limbs == 0);
}

bool is_infinity(Point a) { return has_zero_limbs(a.zz); }

// Infinity comes out as no point, with zeros for the limbs of y. Where a point is negated, the limbs of y are
// the negatives of normal ones.
Point load_affine(Buffer points, uint64_t index, bool negated) {
  const uint64_t first = 2 * DEGREE * index + COMPONENT;
  const Coordinate y = load_stored(points, first + DEGREE);
  return Point(load_stored(points, first), either(negated, times(-1, y), y), one(), one());
}

// Each 16 bytes hold one limb of one component of all four coordinates.
uint64_t place_of(Buffer sums, uint index, int limb) {
  return locate(sums, 4ul * POINT_WORDS * index + 16 * (DEGREE * limb + COMPONENT));
}

Point load_point(Buffer sums, uint index) {
  Point a;
  EACH_LIMB(i) {
    const ivec4 limbs = ivec4(Memory128(place_of(sums, index, i)).value);
    a.x[i] = limbs.x, a.y[i] = limbs.y, a.zz[i] = limbs.z, a.zzz[i] = limbs.w;
  }
  return a;
}

void store_point(Buffer sums, uint index, Point a) {
  EACH_LIMB(i) Memory128(place_of(sums, index, i)).value = uvec4(a.x[i], a.y[i], a.zz[i], a.zzz[i]);
}

// Returns a + b, where neither point is infinity. `b_is_affine` must be known at compile time.
Point add_finite(Point a, Point b, bool b_is_affine) {
  b.x = multiply(b.x, a.zz);
  b.y = multiply(b.y, a.zzz);
  if (!b_is_affine)
    a = Point(multiply(a.x, b.zz), multiply(a.y, b.zzz), multiply(a.zz, b.zz), multiply(a.zzz, b.zzz));

  Coordinate p = subtract(b.x, a.x), r = subtract(b.y, a.y);
  int chord = 1;  // 0 for a tangent
  if (in_each_component(may_be_zero(p))) {
    if (in_each_component(is_zero(p))) {
      chord = 0;
      const bool are_equal = in_each_component(is_zero(r));
      // a.x + p and a.y + r are b's scaled coordinates, which equal a's mod Q but are smaller.
      a.x = normalise(add(a.x, p));
      a.y = normalise(add(a.y, r));
      // For opposite points p = 0 makes the new zz zero, which is infinity. If zz itself were changed in this
      // branch, NVIDIA's driver 580 would widen its limbs to 64 bits before it multiplies them.
      p = either(are_equal, normalise(times(2, a.y)), zero());
      r = normalise(times(3, square(a.x)));
    }
  }

  // This order keeps the fewest values alive.
  const Coordinate pp = square(p), ppp = multiply(p, pp);
  a.zz = multiply(a.zz, pp);
  const Coordinate q = multiply(a.x, pp);
  a.zzz = multiply(a.zzz, ppp);
  a.x = normalise(subtract(square(r), combine(chord, ppp, 2, q)));
  a.y = difference_of_products(r, subtract(q, a.x), a.y, ppp);
  return a;
}

// Returns 2 a, for any point. This is dbl-2008-s-1 with z multiplied by y and not by 2 y, which keeps the
// values small: in BN254's G2, yy is below 12.8, m 19.7, s and yyy 5.5, the new x 16.3, and the new y 8.5.
Point doubled(Point a) {
  const Coordinate yy = square(a.y), yyy = multiply(a.y, yy), s = multiply(a.x, yy);
  a.zz = multiply(a.zz, yy);
  a.zzz = multiply(a.zzz, yyy);
  const Coordinate xx = square(a.x), m = normalise(add(xx, halved(xx)));
  a.x = normalise(combine(1, square(m), -2, s));
  a.y = difference_of_products(m, subtract(s, a.x), a.y, yyy);
  return a;
}

// Returns a + b, where only a may be infinity.
Point add(Point a, Point b, bool b_is_affine) {
  if (is_infinity(a)) {
    a = Point(b.x, normalise(b.y), b.zz, b.zzz);
  } else {
    a = add_finite(a, b, b_is_affine);
  }
  return a;
}
