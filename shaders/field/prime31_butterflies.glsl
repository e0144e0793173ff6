// Butterflies with Shoup's product, as in Harvey, "Faster arithmetic for number-theoretic transforms" (2014):
// a twiddle comes with its quotient by P. Working and carried values lie in [0, 2P).

#define MAX_LOG_RADIX 5
#define CARRIED_WORDS 1
#define Working uint
#define Twiddle uvec2  // w and floor(w 2^32 / P)

Twiddle load_twiddle(Buffer table, uint length, uint64_t index) {
  return Table64(locate(table, 8 * index)).value;
}

// Shoup's product, for any word x: the quotient is at most one too small.
Working times(uint x, Twiddle w) { return x * w.x - uint(uint64_t(x) * w.y >> 32) * P; }

Working unpack(Element x) { return x; }

// This is Montgomery's product without its last subtraction. The sum is below 2^33 P, which fits 64 bits.
Working scale(Element x, Element factor) {
  const uint64_t product = uint64_t(x) * factor;
  return unpackUint2x32(product + uint64_t(unpackUint2x32(product).x * -P_INVERSE) * P).y;
}

Working resume(Carried x) { return x[0]; }

void butterfly(inout Working a, inout Working b, uint exponent) {
  const Element x = canonical(a), y = canonical(b);
  a = x + y;
  b = x - y + P;
  if (exponent != 0)
    b = times(b, Twiddle(ROOT_32_TWIDDLES[2 * exponent], ROOT_32_TWIDDLES[2 * exponent + 1]));
}

Carried twiddle(Working x, Twiddle w) { return Carried(times(x, w)); }
Carried settle(Working x) { return Carried(x); }

Element pack(Working x) { return canonical(x); }
Element pack_lazily(Working x) { return x; }
