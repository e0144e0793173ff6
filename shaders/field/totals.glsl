// Sums of small multiples of elements, in a field of one word, which are reduced only once. Totals add with
// +, and * multiplies one by an integer.

#if defined(ARITHMETIC_PRIME31)

#define Total uint64_t

Total total_of(Element x) { return x; }

// Returns x mod P for x < 128 P, which keeps the product below under 2^32. Truncating x loses less than
// 2^16 / P of the quotient, and truncating the reciprocal less than 2^22 / 2^25, so the quotient is at most
// one too small.
Element reduce_total(Total x) {
  const uint RECIPROCAL = uint((1ul << 41) / P);
  return canonical(uint(x) - (uint(x >> 16) * RECIPROCAL >> 25) * P);
}

#elif defined(ARITHMETIC_GOLDILOCKS)

#define Total u64vec2  // x + y 2^32

// x may be any 64 bits.
Total total_of(uint64_t x) { return Total(unpackUint2x32(x)); }

// Returns the total mod P, for a sum of at most 2^20 words.
Element reduce_total(Total total) {
  const uvec2 high = unpackUint2x32(total.y + (total.x >> 32));
  return reduce_with_top(uvec2(total.x, high.x), high.y);
}

#endif
