// The fifth power in BN254's scalar field, on normal limbs that are not negative. R = 2^261 > 169 P.
//
// On an H100 a product of limbs costs as much as four additions, so this code trades products for additions,
// and takes 294 products where three calls of multiply_limbs take 486. A square needs only half of its cross
// terms. Elsewhere Karatsuba's identity gives two cross terms for one product:
//
//   a_i b_j + a_j b_i = (a_i - a_j) (b_j - b_i) + a_i b_i + a_j b_j
//
// The diagonal terms a_i b_i that a column then needs are consecutive, so they come from one running sum.

// Neither limb may be negative.
uint64_t limb_product(int a, int b) { return uint64_t(uint(a)) * uint(b); }

// Limb k of m is known only once column k is summed, so terms with limb 0 of m or P are made singly.
uint64_t add_cross_terms(uint64_t column, Limbs a, Limbs b, Limbs m, int k, bool is_square) {
  [[unroll]] for (int i = 0; i < 8; ++i) {
    const int j = k - i;
    if (i < j && j < 9) {
      column += is_square ? limb_product(2 * a[i], a[j]) : wide_product(a[i] - a[j], b[j] - b[i]);
      column += i == 0 ? limb_product(m[0], P_LIMBS[j]) : wide_product(m[i] - m[j], P_LIMBS[j] - P_LIMBS[i]);
    }
  }
  return column;
}

// Returns a b / R mod P in normal limbs, below a b / R + P: the columns of a b + m P, for the m that clears
// the lower nine. Partial sums may wrap, but a whole column is below 18 * 2^58 plus its carry.
Limbs montgomery_product(Limbs a, Limbs b, bool is_square) {
  Limbs m = a, result;
  uint64_t diagonal = 0, diagonal_through[9], carry = 0;
  [[unroll]] for (int k = 0; k < 17; ++k) {
    if (k < 9 && !is_square) diagonal += limb_product(a[k], b[k]);
    uint64_t column = add_cross_terms(diagonal, a, b, m, k, is_square);
    if (k % 2 == 0 && is_square) column += limb_product(a[k / 2], a[k / 2]);
    column += carry;
    if (k < 9) {
      m[k] = int(unpackUint2x32(column).x * -P_INVERSE & LIMB_MASK);
      column += limb_product(m[k], P_LIMBS[0]);
      if (k > 0) diagonal += limb_product(m[k], P_LIMBS[k]);
      diagonal_through[k] = diagonal;
    } else {
      column -= diagonal_through[k - 9];
      result[k - 9] = int(unpackUint2x32(column).x & LIMB_MASK);
    }
    carry = shift_signed(column, LIMB_BITS);
  }
  result[8] = int(carry);
  return result;
}

// For x < 16 P, the square is below 2.6 P, the fourth power below 1.04 P, and the fifth below 1.1 P.
Limbs fifth_power(Limbs x) {
  const Limbs square = montgomery_product(x, x, true);
  return montgomery_product(montgomery_product(square, square, true), x, false);
}
