// Sums of products of canonical base elements and extension elements in Montgomery form. Four terms are taken
// at a time, so that their loads overlap.

#define EACH_TERM(k) [[unroll]] for (uint k = 0; k < 4; ++k)

// Four products of 31-bit elements are below 2^33 P, so they share one reduction.
void add_products(inout ExtensionElement sum, Element elements[4], Element entries[4][8]) {
  EACH_COEFFICIENT(i) {
#ifdef ARITHMETIC_PRIME31
    uint64_t total = 0;
    EACH_TERM(k) total += uint64_t(elements[k]) * entries[k][i];
    const uvec2 halves = unpackUint2x32(total);
    sum[i] = add(sum[i], montgomery_reduce(packUint2x32(uvec2(halves.x, canonical(halves.y)))));
#else
    EACH_TERM(k) sum[i] = add(sum[i], multiply(elements[k], entries[k][i]));
#endif
  }
}
