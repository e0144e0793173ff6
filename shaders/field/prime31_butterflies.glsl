// Butterflies with Shoup's product, as in Harvey, "Faster arithmetic for number-theoretic transforms" (2014):
// a twiddle comes with its quotient by P. Working and carried values lie in [0, 2P).

#define MAX_LOG_RADIX 5
#define CARRIED_WORDS BUNDLE
#define Working Bundle
#define Twiddle uvec2  // w and floor(w 2^32 / P)

#if BUNDLE == 1
#define WORD_OF(x, i) x
#else
#define WORD_OF(x, i) x[i]
#define ZERO_BUNDLE Bundle(0)
#if BUNDLE == 2
#define Bundle uvec2
#else
#define Bundle uvec4
#endif

layout(buffer_reference, buffer_reference_align = 4 * BUNDLE) buffer BundleMemory { Bundle value; };

Bundle load_bundle(Buffer base, uint64_t index) {
  return BundleMemory(locate(base, 4 * BUNDLE * index)).value;
}
void store_bundle(Buffer base, uint64_t index, Bundle x) {
  BundleMemory(locate(base, 4 * BUNDLE * index)).value = x;
}
#endif

Twiddle load_twiddle(Buffer table, uint length, uint64_t index) {
  return Table64(locate(table, 8 * index)).value;
}

#define EACH_WORD(i) [[unroll]] for (int i = 0; i < BUNDLE; ++i)

// Shoup's product, for any word x: the quotient is at most one too small.
uint shoup_product(uint x, Twiddle w) { return x * w.x - uint(uint64_t(x) * w.y >> 32) * P; }

// Montgomery's product, for any word x, without its last subtraction. The sum is below 2^33 P < 2^64.
uint lazy_product(uint x, Element factor) {
  const uint64_t product = uint64_t(x) * factor;
  return unpackUint2x32(product + uint64_t(unpackUint2x32(product).x * -P_INVERSE) * P).y;
}

Working times(Working x, Twiddle w) {
  EACH_WORD(i) WORD_OF(x, i) = shoup_product(WORD_OF(x, i), w);
  return x;
}

Working unpack(Bundle x) { return x; }

Working scale(Bundle x, Element factor) {
  EACH_WORD(i) WORD_OF(x, i) = lazy_product(WORD_OF(x, i), factor);
  return x;
}

Bundle pack(Working x) { return min(x, x - P); }
Bundle pack_lazily(Working x) { return x; }

#if BUNDLE > 1
Bundle multiply(Bundle x, Element factor) { return pack(scale(x, factor)); }
#endif

void butterfly(inout Working a, inout Working b, uint exponent) {
  const Bundle x = pack(a), y = pack(b);
  a = x + y;
  b = x - y + P;
  if (exponent != 0)
    b = times(b, Twiddle(ROOT_32_TWIDDLES[2 * exponent], ROOT_32_TWIDDLES[2 * exponent + 1]));
}

Working resume(Carried words) {
  Working x;
  EACH_WORD(i) WORD_OF(x, i) = words[i];
  return x;
}

Carried settle(Working x) {
  Carried words;
  EACH_WORD(i) words[i] = WORD_OF(x, i);
  return words;
}

Carried twiddle(Working x, Twiddle w) { return settle(times(x, w)); }
