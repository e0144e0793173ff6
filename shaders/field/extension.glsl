// F[t] modulo a monic polynomial, over a base field of 4 or 8 bytes. t^DEGREE equals the extension element
// `top`, and the three masks say which of top's coefficients are 1, are -1, or are neither those nor 0.

layout(constant_id = 0) const uint DEGREE = 4;
layout(constant_id = 1) const uint TOP_ONES = 0;
layout(constant_id = 2) const uint TOP_MINUS_ONES = 0;
layout(constant_id = 3) const uint TOP_OTHERS = 0;

// The constant term comes first. Places from DEGREE on are never read.
#define ExtensionElement Element[8]
#define EACH_COEFFICIENT(i) [[unroll]] for (uint i = 0; i < DEGREE; ++i)

ExtensionElement load_extension(Buffer base, uint index) {
  ExtensionElement x;
  if (DEGREE * ELEMENT_BYTES == 16) {
    const uvec4 words = Memory128(locate(base, 16 * uint64_t(index))).value;
#if ELEMENT_BYTES == 4
    [[unroll]] for (uint i = 0; i < 4; ++i) x[i] = words[i];
#else
    x[0] = packUint2x32(words.xy);
    x[1] = packUint2x32(words.zw);
#endif
  } else {
    EACH_COEFFICIENT(i) x[i] = load_element(base, DEGREE * uint64_t(index) + i);
  }
  return x;
}

void store_extension(Buffer base, uint64_t index, ExtensionElement x) {
  EACH_COEFFICIENT(i) store_element(base, DEGREE * index + i, x[i]);
}

// Returns sum - x top_j.
Element subtract_times_top(Element sum, Element x, uint j, Buffer top) {
  if ((TOP_ONES >> j & 1) != 0) return subtract(sum, x);
  if ((TOP_MINUS_ONES >> j & 1) != 0) return add(sum, x);
  return (TOP_OTHERS >> j & 1) != 0 ? subtract(sum, multiply(x, load_element(top, j))) : sum;
}

// Returns sum - x y, where y and `top` are in Montgomery form. Terms are subtracted because a modular
// subtraction is cheaper than an addition.
ExtensionElement subtract_product(ExtensionElement sum, ExtensionElement x, ExtensionElement y, Buffer top) {
  ExtensionElement upper;  // the coefficients of x y from t^DEGREE up
  EACH_COEFFICIENT(i) {
    EACH_COEFFICIENT(j) {
      const Element term = multiply(x[i], y[j]);
      const uint place = (i + j) % DEGREE;
      if (i + j < DEGREE) {
        sum[place] = subtract(sum[place], term);
      } else {
        upper[place] = j == DEGREE - 1 ? term : add(upper[place], term);
      }
    }
  }
  [[unroll]] for (uint done = 1; done < DEGREE; ++done) {
    const uint i = DEGREE - 1 - done;
    EACH_COEFFICIENT(j) {
      const uint place = (i + j) % DEGREE;
      if (i + j < DEGREE) {
        sum[place] = subtract_times_top(sum[place], upper[i], j, top);
      } else if (((TOP_ONES | TOP_MINUS_ONES | TOP_OTHERS) >> j & 1) != 0) {
        upper[place] = subtract_times_top(upper[place], subtract(ZERO, upper[i]), j, top);
      }
    }
  }
  return sum;
}
