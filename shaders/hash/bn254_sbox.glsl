// The fifth power in BN254's scalar field, on normal limbs that are not negative. R = 2^261 > 169 P.
//
// It takes 387 products of limbs where three calls of multiply_limbs take 513: a square needs only half of
// its cross terms, and the lowest limb of P is 2^28 + 1.

int64_t limb_product(int a, int b) { return int64_t(uint64_t(uint(a)) * uint(b)); }

// x / R mod P in normal limbs, below x / R + 1.51 P, for columns below 9 * 2^58. Reduction adds less than
// 8 * 1.5 * 2^58 to each.
//
// A column c is cleared by m (2^28 + 1), for m = l + (l mod 2) 2^28 and l = -c mod 2^29, which carries
// ceil(c / 2^29) + ceil(m / 2). The running column is held less one, so that l is a complement and the first
// ceiling a shift.
Limbs reduce_columns(Columns x) {
  x[0] -= 1;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    const uint low = ~uint(x[i]) & LIMB_MASK, quotient = low + (low << 31 >> 3);
    [[unroll]] for (int j = 1; j < 9; ++j) x[i + j] += limb_product(int(quotient), P_LIMBS[j]);
    x[i + 1] += (x[i] >> LIMB_BITS) + int64_t((quotient + (i == 8 ? 3 : 1)) >> 1);
  }
  Limbs result;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    result[i] = int(uint(x[9 + i]) & LIMB_MASK);
    x[10 + i] += x[9 + i] >> LIMB_BITS;
  }
  result[8] = int(x[17]);
  return result;
}

Columns square_columns(Limbs a) {
  Columns x = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) {
      if (j >= i) x[i + j] += limb_product(j == i ? a[i] : 2 * a[i], a[j]);
    }
  }
  return x;
}

Columns product_columns(Limbs a, Limbs b) {
  Columns x = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) x[i + j] += limb_product(a[i], b[j]);
  }
  return x;
}

// From below 36 P, the square is below 9.2 P, the fourth power below 2.02 P, and the fifth below 2P.
Limbs fifth_power(Limbs x) {
  const Limbs square = reduce_columns(square_columns(x));
  return reduce_columns(product_columns(reduce_columns(square_columns(square)), x));
}
