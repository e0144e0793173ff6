// A fresh value has normal limbs, and a magnitude below 10 P. After two levels its limbs are below 2^31 and
// its magnitude below 40 P < 2^261. A lazy element is below 2P.

#define MAX_LOG_RADIX 2
#define CARRIED_WORDS 9
#define Working Limbs

// w 2^87, w 2^174 and w 2^261 mod P, each in nine limbs of magnitude up to 2^28, and a word of padding.
#define Twiddle int[28]

Twiddle load_twiddle(Buffer table, uint length, uint64_t index) {
  Twiddle w;
  [[unroll]] for (uint quad = 0; quad < 7; ++quad) {
    const ivec4 words = Table128(locate(table, 16 * (quad * length + index))).value;
    [[unroll]] for (uint i = 0; i < 4; ++i) w[4 * quad + i] = words[i];
  }
  return w;
}

// Each third of x meets a copy of w that has its place value built in, so three rows of reduction do for
// nine: 108 products in place of 162. A column is below 9 * 2^59 + 3 * 2^58 < 2^63. The lower thirds are at
// most 2^89 (1 + 2^-28) each and the top one 40 P / 2^174, so the result is within (8.01 + 0.6 + 1) P of
// zero.
Working times(Working x, Twiddle w) {
  Columns sum = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) sum[i % 3 + j] += int64_t(x[i]) * w[i / 3 * 9 + j];
  }
  return montgomery_reduce(sum, 3);
}

Working unpack(Element x) { return limbs_from_words(x); }
Working scale(Element x, Element factor) { return multiply_limbs(unpack(x), unpack(factor)); }

Working resume(Carried words) {
  Working x;
  [[unroll]] for (int i = 0; i < 9; ++i) x[i] = int(words[i]);
  return x;
}

Carried carry(Working x) {
  Carried words;
  [[unroll]] for (int i = 0; i < 9; ++i) words[i] = uint(x[i]);
  return words;
}

void butterfly(inout Working a, inout Working b, uint exponent) {
  const Working difference = subtract_limbs(a, b);
  a = add_limbs(a, b);
  Twiddle fourth_root;
  [[unroll]] for (int i = 0; i < 28; ++i) fourth_root[i] = int(ROOT_4_TWIDDLES[28 + i]);
  b = exponent == 0 ? difference : times(difference, fourth_root);
}

Carried twiddle(Working x, Twiddle w) { return carry(times(x, w)); }
Carried settle(Working x) { return carry(reduce_roughly(x)); }

Element pack(Working x) { return words_from_limbs(reduce_once(reduce_roughly(x))); }
Element pack_lazily(Working x) { return words_from_limbs(reduce_roughly(x)); }
