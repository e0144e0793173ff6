// Tip5's circulant matrix, y_i = sum_j c_(i - j) x_j. A product that fits 32 bits costs a quarter of a wider
// one on an H100, so a word is cut into six limbs of 11 or 10 bits, which go through the matrix
// as integers. The column c sums to less than 2^20, so twice a limb's result fits 32 bits; partial sums may
// wrap.

#define Column uint[STATE_LENGTH]

// The matrix is [A B; B A]. Returns the entry on diagonal k of A + sign B.
uint folded_entry(int k, int sign) { return MATRIX_COLUMN[k & 15] + sign * MATRIX_COLUMN[k + 8 & 15]; }

// Returns (A + sign B)(x_low + sign x_high). That matrix is [T U; V T] in turn, which takes three block
// products: T (v_low + v_high) is common to both halves.
uint[8] folded_product(Column x, int sign) {
  uint v[8], y[8];
  [[unroll]] for (int j = 0; j < 8; ++j) v[j] = x[j] + sign * x[j + 8];
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uint both = 0;
    [[unroll]] for (int j = 0; j < 4; ++j) both += folded_entry(i - j, sign) * (v[j] + v[j + 4]);
    y[i] = y[i + 4] = both;
    [[unroll]] for (int j = 0; j < 4; ++j) {
      y[i] += (folded_entry(i - j - 4, sign) - folded_entry(i - j, sign)) * v[j + 4];
      y[i + 4] += (folded_entry(i - j + 4, sign) - folded_entry(i - j, sign)) * v[j];
    }
  }
  return y;
}

// Returns the low word of (high 2^32 + low) >> bits.
uint funnel(uint low, uint high, uint bits) { return uint(packUint2x32(uvec2(low, high)) >> bits); }

// Returns rest + top 2^64 + constant, below P, for top < 2^21.
Element finish_word(uvec2 rest, uint top, uvec2 constant) {
  const uint64_t low = uint64_t(rest.x) + constant.x;
  const uvec2 high = unpackUint2x32((low >> 32) + rest.y + constant.y);
  return reduce_with_top(uvec2(low, high.x), top + high.y);
}

// Applies the matrix to any 64-bit words, and adds the round constants. As each limb of x is shifted out at
// the bottom of its word, the same limb of y is shifted in at the top. The carry stays below 2^21.
void matrix_layer(inout State state, Buffer constants, uint64_t offset) {
  Column low, high, carry;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    low[i] = unpackUint2x32(state[i]).x;
    high[i] = unpackUint2x32(state[i]).y;
    carry[i] = 0;
  }
  [[dont_unroll]] for (uint limb = 0; limb < 6; ++limb) {
    const uint bits = limb < 4 ? 11 : 10;
    Column limbs;
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) limbs[i] = low[i] & (1u << bits) - 1;
    const uint[8] total = folded_product(limbs, 1), difference = folded_product(limbs, -1);
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
      const uint y = carry[i] + (total[i % 8] + (i < 8 ? difference[i % 8] : -difference[i % 8]) >> 1);
      low[i] = funnel(low[i], high[i], bits);
      high[i] = funnel(high[i], y, bits);
      carry[i] = y >> bits;
    }
  }
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 2) {
    const uvec4 pair = load_constants(constants, offset + 8 * i);
    state[i] = finish_word(uvec2(low[i], high[i]), carry[i], pair.xy);
    state[i + 1] = finish_word(uvec2(low[i + 1], high[i + 1]), carry[i + 1], pair.zw);
  }
}
