// Fq, the base field of the curve that the macro VARIANT_<curve>_<group> names.
//
// An element x is held as any integer that is x R mod Q, in LIMBS signed limbs of LIMB_BITS bits, with
// R = 2^(LIMBS LIMB_BITS). R / Q is 169 on BN254 and 2520 on BLS12-381, and that headroom makes comparisons
// with Q unnecessary. Limbs are "normal" when all but the top one lie in [0, 2^LIMB_BITS); the top one
// carries the sign.
//
// Each operand of a product has normal limbs, or is the difference of two values that do. A 64-bit column
// then holds two products and the reduction's terms: 27 times 2^58 on BN254. Its partial sums may wrap, so it
// is unsigned.

#include "field/wide_product.glsl"
#include "generated/curve/constants.glsl"

#define Fq int[LIMBS]
#define EACH_LIMB(i) [[unroll]] for (int i = 0; i < LIMBS; ++i)

const int LIMB_MASK = (1 << LIMB_BITS) - 1;

// Files use R = 2^(32 STORED_WORDS). Shifting a file's value left by SPARE_BITS gives this form, unreduced.
const int SPARE_BITS = LIMBS * LIMB_BITS - 32 * STORED_WORDS;

// Returns m a + n b, limb by limb.
Fq combine(int m, Fq a, int n, Fq b) {
  EACH_LIMB(i) a[i] = m * a[i] + n * b[i];
  return a;
}

Fq add(Fq a, Fq b) { return combine(1, a, 1, b); }
Fq subtract(Fq a, Fq b) { return combine(1, a, -1, b); }
Fq times(int m, Fq a) { return combine(m, a, 0, a); }

Fq zero() { return times(0, Q); }

// With ?: here, glslang would write a branch for each limb, at which the two invocations of a point of G2
// part.
Fq either(bool first, Fq a, Fq b) {
  EACH_LIMB(i) a[i] = mix(b[i], a[i], first);
  return a;
}

Fq normalise(Fq x) {
  [[unroll]] for (int i = 0; i < LIMBS - 1; ++i) {
    x[i + 1] += x[i] >> LIMB_BITS;
    x[i] &= LIMB_MASK;
  }
  return x;
}

// Returns x / 2 mod Q, which is within Q / 2 of that quotient. The limbs go from normal ones to ones that are
// below 1.5 times 2^LIMB_BITS.
Fq halved(Fq x) {
  x = combine(1, x, x[0] & 1, Q);
  EACH_LIMB(i) x[i] = (x[i] >> 1) + (i + 1 < LIMBS ? (x[(i + 1) % LIMBS] & 1) << (LIMB_BITS - 1) : 0);
  return x;
}

// Returns t / R mod Q in normal limbs, where t is a b + c d. As an integer it is within 0.65 Q of t / R.
//
// The columns of t are summed one by one. With B = 2^LIMB_BITS, each low limb is folded into the next
// columns, as itself times FOLD = 1 / B mod Q. Folding the last low limb would leave the result a limb too
// long, so a Montgomery step clears it with a multiple of Q. That step adds at most Q / 2, and the last fold
// less than |FOLD| < 0.15 Q.
//
// All three products share Karatsuba's method on blocks of limbs:
//
//   A_i B_j + A_j B_i = A_i B_i + A_j B_j + (A_i - A_j) (B_j - B_i)
//
// So the diagonal A_i B_i counts again in every later block of columns, for the length of a value. See
// M. Scott, "Missing a trick: Karatsuba variations", https://eprint.iacr.org/2015/1247.
//
// `squaring` is 1 where b is a, and then of two equal cross terms one has the weight 2 and the other 0. The
// driver drops what is multiplied by 0; branches here would take spirv-opt many minutes.
Fq reduced(int squaring, Fq a, Fq b, Fq c, Fq d) {
  Fq folded, result;
  EACH_LIMB(i) folded[i] = 0;
  int quotient = 0;
  uint64_t diagonals[2 * LIMBS];  // running sums, over the columns that are a block apart
  uint64_t column = 0;
  [[unroll]] for (int k = 0; k < 2 * LIMBS - 1; ++k) {
    diagonals[k] = k < BLOCK ? 0 : diagonals[max(k - BLOCK, 0)];
    EACH_LIMB(i) {
      const int j = i / BLOCK * BLOCK + clamp(k - i, 0, BLOCK - 1);
      const int weight = 1 + squaring * clamp(j - i, -1, 1);
      if (j % BLOCK == k - i)
        diagonals[k] = diagonals[k] + wide_product(weight * a[i], b[j]) + wide_product(c[i], d[j]);
      const int before = i / BLOCK * BLOCK + clamp(k - 1 - i, 0, BLOCK - 1);
      if (before % BLOCK == k - 1 - i) diagonals[k] += wide_product(folded[i], FOLD[before]);
    }

    column += diagonals[k] - (k < LIMBS ? 0 : diagonals[max(k - LIMBS, 0)]);
    EACH_LIMB(i) {
      const int j = clamp(k - i, 0, LIMBS - 1), apart = (j / BLOCK - i / BLOCK) * BLOCK;
      const int weight = 1 + squaring * clamp(j - apart - i, -1, 1);
      if (i + j == k && apart > 0) {
        column = column + wide_product(weight * (a[i] - a[i + apart]), b[j] - b[j - apart]) +
                 wide_product(c[i] - c[i + apart], d[j] - d[j - apart]);
      }
      const int before = clamp(k - 1 - i, 0, LIMBS - 1), gap = (before / BLOCK - i / BLOCK) * BLOCK;
      if (i + before == k - 1 && gap > 0)
        column += wide_product(folded[i] - folded[i + gap], FOLD[before] - FOLD[before - gap]);
    }

    if (k == LIMBS - 1) quotient = bitfieldExtract(int(uint(column) * -Q_INVERSE), 0, LIMB_BITS);
    if (k >= LIMBS - 1) column += wide_product(quotient, Q[(k + 1) % LIMBS]);
    result[k % LIMBS] = int(column) & LIMB_MASK;
    if (k < LIMBS - 1) folded[k % LIMBS] = result[k % LIMBS];
    column = shift_signed(column, LIMB_BITS);
  }
  result[LIMBS - 1] = int(column);
  return result;
}

Fq square_in_fq(Fq a) { return reduced(1, a, a, zero(), zero()); }
Fq product_in_fq(Fq a, Fq b) { return reduced(0, a, b, zero(), zero()); }
Fq sum_of_products(Fq a, Fq b, Fq c, Fq d) { return reduced(0, a, b, c, d); }

// If x is k Q with |k| < 2^(LIMB_BITS - 1), then its lowest limb gives k.
int multiple_of_q(Fq x) { return bitfieldExtract(int(uint(x[0]) * Q_INVERSE), 0, LIMB_BITS); }

// A test for x = 0 mod Q that costs one product. For |x| < 1024 Q it accepts every zero, and at most about
// one in 2^17 of the other values.
bool may_be_zero(Fq x) { return abs(multiple_of_q(x)) < 1024; }

bool is_zero(Fq x) {
  const int k = multiple_of_q(x);
  int64_t rest = 0;
  int differences = 0;
  EACH_LIMB(i) {
    rest += int64_t(wide_product(k, Q[i])) - x[i];
    differences |= int(rest) & LIMB_MASK;
    rest >>= LIMB_BITS;
  }
  return differences == 0 && rest == 0;
}

// Reads a file's value below Q as normal limbs below 2^SPARE_BITS Q.
Fq load_stored(Buffer base, uint64_t index) {
  uint words[STORED_WORDS + 2];  // with a zero at either end
  words[0] = words[STORED_WORDS + 1] = 0;
  [[unroll]] for (int i = 0; i < STORED_WORDS; i += 4) {
    const uvec4 quad = Memory128(locate(base, 4 * (STORED_WORDS * index + i))).value;
    [[unroll]] for (int j = 0; j < 4; ++j) words[1 + i + j] = quad[j];
  }
  Fq x;
  EACH_LIMB(i) {
    const int bit = 32 - SPARE_BITS + LIMB_BITS * i;
    x[i] = int(packUint2x32(uvec2(words[bit / 32], words[bit / 32 + 1])) >> (bit % 32)) & LIMB_MASK;
  }
  return x;
}

// Writes x, for any |x| < R / 4, in a file's form: below Q, and with the file's R.
void store_stored(Buffer base, uint64_t index, Fq x) {
  x = product_in_fq(x, STORED_ONE);  // now in (-Q, Q)
  x = normalise(combine(1, x, x[LIMBS - 1] < 0 ? 1 : 0, Q));
  [[unroll]] for (int i = 0; i < STORED_WORDS; ++i) {
    const int limb = 32 * i / LIMB_BITS;
    const uint64_t pair = uint64_t(x[limb + 1]) << LIMB_BITS | uint64_t(x[limb]);
    Memory32(locate(base, 4 * (STORED_WORDS * index + i))).value = uint(pair >> (32 * i % LIMB_BITS));
  }
}
