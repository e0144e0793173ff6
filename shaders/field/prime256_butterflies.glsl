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

// Writes the twiddle of w, given in Montgomery form. Its limbs are normal, and so up to twice as large as
// `times` expects, but it multiplies only unpacked elements, whose limbs are a quarter as large: the product
// is in [0, 4P).
void store_twiddle(Buffer table, uint length, uint64_t index, Element w) {
  Twiddle words;
  words[27] = 0;
  [[unroll]] for (int third = 0; third < 3; ++third) {
    Element place_value = ZERO;
    place_value[87 * (third + 1) / 32 % 8] = 1u << 87 * (third + 1) % 32;
    const Limbs copy = limbs_from_words(third == 2 ? w : multiply(w, place_value));
    [[unroll]] for (int i = 0; i < 9; ++i) words[9 * third + i] = copy[i];
  }
  [[unroll]] for (uint quad = 0; quad < 7; ++quad) {
    Memory128(locate(table, 16 * (quad * length + index))).value =
        uvec4(words[4 * quad], words[4 * quad + 1], words[4 * quad + 2], words[4 * quad + 3]);
  }
}

// Returns x w. Each third of x is multiplied by a copy of w that has its place value built in, so three rows
// of reduction replace nine: 108 products in place of 162. A column is below 9 * 2^59 + 3 * 2^58 < 2^63. The
// lower thirds are at most 2^89 (1 + 2^-28) each and the top one 40 P / 2^174, so the result is within
// (8.01 + 0.6 + 1) P of zero.
Working times(Working x, Twiddle w) {
  Columns sum = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) sum[i % 3 + j] += int64_t(wide_product(x[i], w[i / 3 * 9 + j]));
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

// Returns x times the fourth root of unity, for the difference x of two fresh values. Each limb of x has its
// own copy of the root, which is below P, so one row of reduction is enough. Eight limbs are below 2^29 and
// the top one below 2^28, so a column is below 10 * 2^58 and the result within (8.5 + 1) P of zero.
Working times_fourth_root(Working x) {
  Columns sum = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) sum[j] +=
        int64_t(wide_product(x[i], FOURTH_ROOT_COPIES[9 * i + j]));
  }
  return montgomery_reduce(sum, 1);
}

// Only the first level has a nonzero exponent, so `difference` is then of two fresh values.
void butterfly(inout Working a, inout Working b, uint exponent) {
  const Working difference = subtract_limbs(a, b);
  a = add_limbs(a, b);
  b = exponent == 0 ? difference : times_fourth_root(difference);
}

Carried twiddle(Working x, Twiddle w) { return carry(times(x, w)); }
Carried settle(Working x) { return carry(reduce_roughly(x)); }

Element pack(Working x) { return words_from_limbs(reduce_once(reduce_roughly(x))); }
Element pack_lazily(Working x) { return words_from_limbs(reduce_roughly(x)); }
