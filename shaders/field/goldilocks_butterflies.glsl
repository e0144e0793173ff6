// A working value is x0 + x1 2^24 + x2 2^48 + x3 2^72 modulo 2^96 + 1, which P divides. Its signed limbs add
// without carries, and as the roots of order up to 64 are powers of two, butterflies only move bits.
//
// Fresh limbs have magnitude below 2^24. A level at most doubles that, so five leave them below 2^29.

#define MAX_LOG_RADIX 5
#define CARRIED_WORDS 3  // a signed 96-bit integer
#define Working ivec4

const uint ROOT_32_LOG = 78;  // the field's root of order 32 is 2^78
const uint LIMB_MASK = 0xffffff;

// w 2^(24 i) = low[i] + high[i] 2^32 mod P.
struct Twiddle {
  ivec4 low, high;
};

Twiddle load_twiddle(Buffer table, uint length, uint64_t index) {
  return Twiddle(Table128(locate(table, 16 * index)).value,
                 Table128(locate(table, 16 * (length + index))).value);
}

int limb_at(uint64_t x, uint bit) { return int(uint(x >> bit) & LIMB_MASK); }

Working unpack(Element x) { return Working(limb_at(x, 0), limb_at(x, 24), limb_at(x, 48), 0); }

// Returns full_product(a, b), by four products that do not wait for each other.
u64vec2 parallel_product(uint64_t a, uint64_t b) {
  const uvec2 x = unpackUint2x32(a), y = unpackUint2x32(b);
  const uvec2 low = unpackUint2x32(uint64_t(x.x) * y.x), high = unpackUint2x32(uint64_t(x.y) * y.y);
  const uvec2 cross = unpackUint2x32(uint64_t(x.x) * y.y), other = unpackUint2x32(uint64_t(x.y) * y.x);
  const uvec2 middle = unpackUint2x32(uint64_t(low.y) + cross.x + other.x);
  return u64vec2(packUint2x32(uvec2(low.x, middle.x)), packUint2x32(high) + cross.y + other.y + middle.y);
}

// Dividing by R is multiplying by -2^32, so bit b of the product goes to bit b + 32, with the sign changed
// unless it wraps.
Working divide_by_r(u64vec2 product) {
  const uint64_t low = product.x, high = product.y;
  return Working(limb_at(high, 0), limb_at(high, 24) - limb_at(low << 8, 0),
                 limb_at(high, 48) - limb_at(low, 16), -limb_at(low, 40));
}

Working scale(Element x, Element factor) { return divide_by_r(full_product(x, factor)); }

// Returns scale(x, factor) in less time, but takes more registers.
Working scale_quickly(Element x, Element factor) { return divide_by_r(parallel_product(x, factor)); }

Working resume(Carried x) {
  const uint64_t low = packUint2x32(uvec2(x[0], x[1])), high = packUint2x32(uvec2(x[1], x[2]));
  return Working(limb_at(low, 0), limb_at(low, 24), limb_at(high, 16), int(x[2]) >> 8);
}

// Returns x 2^bits, for bits < 192. A shift inside limbs leaves them below 2^24 + 2^(bits mod 24) |x| / 2^24.
Working shift(Working x, uint bits) {
  const int inside = int(bits % 24);
  if (inside != 0) {
    const Working overflow = x >> (24 - inside);
    x = ((x & (int(LIMB_MASK) >> inside)) << inside) + Working(-overflow.w, overflow.xyz);
  }
  if ((bits / 24 & 1) != 0) x = Working(-x.w, x.xyz);
  if ((bits / 24 & 2) != 0) x = Working(-x.zw, x.xy);
  return bits >= 96 ? -x : x;
}

void butterfly(inout Working a, inout Working b, uint exponent) {
  const Working difference = a - b;
  a += b;
  b = shift(difference, ROOT_32_LOG * exponent % 192);
}

int64_t add_products(int64_t sum, ivec4 a, ivec4 b) {
  [[unroll]] for (int i = 0; i < 4; ++i) sum += int64_t(wide_product(a[i], b[i]));
  return sum;
}

// Each sum is below 4 * 2^29 * 2^31 + 2^30. The result needs no reduction, only cutting into limbs.
Carried twiddle(Working x, Twiddle w) {
  const int64_t low = add_products(0, x, w.low), high = add_products(low >> 32, x, w.high);
  return Carried(uint(low), uint(high), uint(high >> 32));
}

const Twiddle TWIDDLE_ONE = Twiddle(ivec4(1, 1 << 24, 0, -256), ivec4(0, 0, 1 << 16, 256));

Carried settle(Working x) { return twiddle(x, TWIDDLE_ONE); }

// x is within 2^78 of zero as settle writes it; adding 2^15 P makes it rest + top 2^64, with 0 <= top < 2^16.
// That is rest + top EPSILON, which is below 2P, and is P or more exactly when one more EPSILON overflows.
Element pack(Working x) {
  const int64_t low = add_products(1 << 15, x, TWIDDLE_ONE.low);
  const int64_t high =
      add_products((low >> 32) + int64_t((EPSILON << 15) + (1ul << 32)), x, TWIDDLE_ONE.high);
  const uint top_plus_one = uint(high >> 32);
  const uint64_t beyond = packUint2x32(uvec2(low, high)) + uint64_t(top_plus_one) * uint(EPSILON);
  return beyond - (uint(beyond >> 32) < uint(high) ? 0ul : EPSILON);
}

Element pack_lazily(Working x) { return pack(x); }
