// Integers as nine signed limbs of 29 bits, modulo a prime P between 2^253 and 2^255. SPIR-V has no carry
// flag; the spare bits let sums, and whole columns of products, go without carries.
//
// Limbs are "normal" when all but the top one lie in [0, 2^29). The top one carries the sign.

#define Limbs int[9]
#define Columns int64_t[18]

const int LIMB_BITS = 29;
const uint LIMB_MASK = (1u << LIMB_BITS) - 1;

Limbs limbs_from_words(uint[8] words) {
  Limbs x;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    const int word = LIMB_BITS * i / 32;
    const uint64_t pair = packUint2x32(uvec2(words[word], word < 7 ? words[min(word + 1, 7)] : 0));
    x[i] = int(uint(pair >> (LIMB_BITS * i % 32)) & LIMB_MASK);
  }
  return x;
}

// x must have normal limbs and lie in [0, 2^256).
uint[8] words_from_limbs(Limbs x) {
  uint[8] words;
  [[unroll]] for (int i = 0; i < 8; ++i) words[i] =
      (uint(x[i]) >> (3 * i)) | (uint(x[i + 1]) << (LIMB_BITS - 3 * i));
  return words;
}

// The sums are unsigned, since those of Poseidon2 pass 2^31.
Limbs add_limbs(Limbs a, Limbs b) {
  [[unroll]] for (int i = 0; i < 9; ++i) a[i] = int(uint(a[i]) + uint(b[i]));
  return a;
}

Limbs subtract_limbs(Limbs a, Limbs b) {
  [[unroll]] for (int i = 0; i < 9; ++i) a[i] -= b[i];
  return a;
}

// Returns the same integer in normal limbs, from limbs of magnitude up to 2^31 - 4.
Limbs normalise(Limbs x) {
  [[unroll]] for (int i = 0; i < 8; ++i) {
    x[i + 1] += x[i] >> LIMB_BITS;
    x[i] &= int(LIMB_MASK);
  }
  return x;
}

// Takes normal limbs in [-P, P) to [0, P).
Limbs lift_negative(Limbs x) {
  const int negative = x[8] >> 31;
  [[unroll]] for (int i = 0; i < 9; ++i) x[i] += P_LIMBS[i] & negative;
  return normalise(x);
}

// Takes normal limbs in [0, 2P) to [0, P).
Limbs reduce_once(Limbs x) { return lift_negative(normalise(subtract_limbs(x, P_LIMBS))); }

// Takes any limbs, with the top one of magnitude below 2^30, to normal ones in (0.49 P, 1.51 P). The quotient
// is floor(x / P - 1/2) but for an error below 0.01: the top limb is within 5 of x / 2^232, P / 2^232 is
// above 2^21, and the reciprocal has 17 bits for a quotient of 9.
Limbs reduce_roughly(Limbs x) {
  const int RECIPROCAL = int((1ul << 40) / uint(P_LIMBS[8]));
  const int quotient = int(shift_signed(wide_product(x[8] - P_LIMBS[8] / 2, RECIPROCAL), 40));
  int carry = 0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    const int64_t column = int64_t(wide_product(quotient, -P_LIMBS[i])) + x[i] + carry;
    x[i] = i < 8 ? int(uint(column) & LIMB_MASK) : int(column);
    carry = int(column >> LIMB_BITS);
  }
  return x;
}

Columns zero_columns() {
  Columns columns;
  [[unroll]] for (int i = 0; i < 18; ++i) columns[i] = 0;
  return columns;
}

// Montgomery's reduction by `rows` limbs: returns x / 2^(29 rows) mod P, in normal limbs. As an integer it
// exceeds that quotient by less than P. Each column must leave room for `rows` more products below 2^58.
Limbs montgomery_reduce(Columns x, int rows) {
  [[unroll]] for (int i = 0; i < 9; ++i) {
    if (i < rows) {
      const uint quotient = uint(x[i]) * -P_INVERSE & LIMB_MASK;
      [[unroll]] for (int j = 0; j < 9; ++j) x[i + j] += int64_t(uint64_t(quotient) * uint(P_LIMBS[j]));
      x[i + 1] += x[i] >> LIMB_BITS;
    }
  }
  Limbs result;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    result[i] = int(uint(x[rows + i]) & LIMB_MASK);
    x[rows + i + 1] += x[rows + i] >> LIMB_BITS;
  }
  result[8] = int(x[rows + 8]);
  return result;
}

// Returns a b / 2^261 mod P in normal limbs, below a b / 2^261 + P. No limb is negative, and no product of
// two is above 2^59.
Limbs multiply_limbs(Limbs a, Limbs b) {
  Columns product = zero_columns();
  [[unroll]] for (int i = 0; i < 9; ++i) {
    [[unroll]] for (int j = 0; j < 9; ++j) product[i + j] += int64_t(uint64_t(uint(a[i])) * uint(b[j]));
  }
  return montgomery_reduce(product, 9);
}
