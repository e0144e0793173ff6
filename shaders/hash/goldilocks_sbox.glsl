// The seventh power in Goldilocks, which is the S-box of Tip5 and of Poseidon2. Words may be any 64 bits.

// Returns the 128-bit x as 64 bits that may be P or more. With 2^64 = 2^32 - 1 and 2^96 = -1 it is rest + top
// 2^64, where top is -1 only if rest is near 2^64, and 1 only if rest is below 2^64 - 2^32: so rest + top
// EPSILON does not wrap.
uint64_t fold(u64vec2 x) {
  const uvec2 a = unpackUint2x32(x.x), b = unpackUint2x32(x.y);
  const ivec2 low = unpackInt2x32(int64_t(a.x) - int64_t(b.x) - int64_t(b.y));
  const ivec2 high = unpackInt2x32(int64_t(a.y) + int64_t(b.x) + low.y);
  return packUint2x32(uvec2(low.x, uint(high.x) + uint(high.y))) - uint64_t(int64_t(high.y));
}

// Returns full_product(x, x), with the cross term made once.
u64vec2 full_square(uint64_t x) {
  const uvec2 h = unpackUint2x32(x), low = unpackUint2x32(uint64_t(h.x) * h.x);
  const uint64_t cross = uint64_t(h.x) * h.y + (low.y >> 1);
  return u64vec2(packUint2x32(uvec2(low.x, uint(cross) << 1 | low.y & 1)),
                 uint64_t(h.y) * h.y + (cross >> 31));
}

// Returns x^7 as 128 bits. Plain products keep Montgomery form here: (x R)^7 = x^7 R, as R^6 = 2^384 = 1.
u64vec2 full_seventh_power(uint64_t x) {
  const uint64_t square = fold(full_square(x));
  return full_product(fold(full_product(square, x)), fold(full_square(square)));
}

uint64_t seventh_power(uint64_t x) { return fold(full_seventh_power(x)); }
