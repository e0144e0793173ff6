// P = 2^64 - 2^32 + 1, in which 2^64 = 2^32 - 1 and 2^96 = -1.

#define Element uint64_t
#define ZERO 0ul

const uint64_t EPSILON = 0xfffffffful;  // 2^64 - P

Element load_element(Buffer base, uint64_t index) { return Memory64(locate(base, 8 * index)).value; }
void store_element(Buffer base, uint64_t index, Element x) { Memory64(locate(base, 8 * index)).value = x; }

// Returns x mod P, for any 64-bit x.
Element canonical(uint64_t x) { return x >= P ? x - P : x; }

// Reduces rest + top 2^64, for top < 2^31. That is rest + top EPSILON, which is below 2P, and is P or more
// exactly when one more EPSILON overflows.
Element reduce_with_top(uvec2 rest, uint top) {
  const uint64_t beyond = packUint2x32(rest) + uint64_t(top + 1) * EPSILON;
  return beyond - (uint(beyond >> 32) < rest.y ? 0ul : EPSILON);
}

// b may equal P.
Element subtract(Element a, Element b) { return a - b - (a < b ? EPSILON : 0ul); }
Element add(Element a, Element b) { return subtract(a, P - b); }

// Returns the 128-bit product, as its low and high halves. No partial sum overflows: (2^32 - 1)^2 + 2 (2^32 -
// 1) < 2^64.
u64vec2 full_product(uint64_t a, uint64_t b) {
  const uvec2 x = unpackUint2x32(a), y = unpackUint2x32(b);
  const uint64_t low = uint64_t(x.x) * y.x;
  const uint64_t first_cross = uint64_t(x.x) * y.y + (low >> 32);
  const uint64_t cross = uint64_t(x.y) * y.x + uint(first_cross);
  const uint64_t high = uint64_t(x.y) * y.y + (first_cross >> 32) + (cross >> 32);
  return u64vec2(packUint2x32(uvec2(low, cross)), high);
}

// Returns x / 2^64 for x < 2^64 P. As 1 / P = 2^32 + 1 mod 2^64, the quotient and its product by P are only
// shifts.
Element montgomery_reduce(u64vec2 x) {
  const uvec2 low = unpackUint2x32(x.x);
  uint carry;
  const uint quotient_high = uaddCarry(low.x, low.y, carry);
  return subtract(x.y, packUint2x32(uvec2(low.x, quotient_high)) - quotient_high - carry);
}

// `a` may be any 64 bits.
Element multiply(uint64_t a, Element b) { return montgomery_reduce(full_product(a, b)); }
