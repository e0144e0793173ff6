// The field F[t] / (t^DEGREE - CONSTANT - LINEAR t), over a base field of 4 or 8 bytes. LINEAR is 0 or 1.

layout(constant_id = 0) const uint DEGREE = 4;
layout(constant_id = 1) const int CONSTANT = -1;
layout(constant_id = 2) const int LINEAR = 0;

// The constant term comes first. Places from DEGREE on are never read.
#define Entry Element[4]

Entry load_entry(Buffer base, uint index) {
  Entry x;
  if (DEGREE * ELEMENT_BYTES == 16) {
    const uvec4 words = Memory128(locate(base, 16 * uint64_t(index))).value;
#if ELEMENT_BYTES == 4
    x = Entry(words.x, words.y, words.z, words.w);
#else
    x = Entry(packUint2x32(words.xy), packUint2x32(words.zw), ZERO, ZERO);
#endif
  } else {
    [[unroll]] for (uint i = 0; i < DEGREE; ++i) x[i] = load_element(base, DEGREE * uint64_t(index) + i);
  }
  return x;
}

// Returns sum - x y, where y is in Montgomery form. Subtraction is the cheaper way to gather terms.
Entry subtract_product(Entry sum, Entry x, Entry y, Element constant_factor) {
  Element upper[4];  // the coefficients of x y from t^DEGREE up
  [[unroll]] for (uint i = 0; i < DEGREE; ++i) {
    [[unroll]] for (uint j = 0; j < DEGREE; ++j) {
      const Element term = multiply(x[i], y[j]);
      const uint place = (i + j) % DEGREE;
      if (i + j < DEGREE) {
        sum[place] = subtract(sum[place], term);
      } else {
        upper[place] = j == DEGREE - 1 ? term : add(upper[place], term);
      }
    }
  }
  [[unroll]] for (uint i = 0; i < DEGREE - 1; ++i) {
    sum[i] = CONSTANT == -1 ? add(sum[i], upper[i]) : subtract(sum[i], multiply(upper[i], constant_factor));
    if (LINEAR == 1) sum[i + 1] = subtract(sum[i + 1], upper[i]);
  }
  return sum;
}
