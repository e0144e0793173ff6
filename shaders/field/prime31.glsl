// A prime below 2^31, so that sums of two elements fit a word.

#define Element uint
#define ZERO 0u

Element load_element(Buffer base, uint64_t index) { return Memory32(locate(base, 4 * index)).value; }
void store_element(Buffer base, uint64_t index, Element x) { Memory32(locate(base, 4 * index)).value = x; }

// Reduces a value in [0, 2P). Where x < P the difference wraps, and is the larger.
Element canonical(uint x) { return min(x, x - P); }

Element add(Element a, Element b) { return canonical(a + b); }
Element subtract(Element a, Element b) { return min(a - b, a - b + P); }

// Returns x / 2^32 for x < 2^32 P. The low words of x and of quotient * P are equal.
Element montgomery_reduce(uint64_t x) {
  const uint quotient = uint(x) * P_INVERSE;
  return subtract(uint(x >> 32), uint(uint64_t(quotient) * P >> 32));
}

// `a` may be any word.
Element multiply(uint a, Element b) { return montgomery_reduce(uint64_t(a) * b); }
