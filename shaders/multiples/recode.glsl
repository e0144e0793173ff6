// Turns a scalar into a task's digits. engine/curves/endomorphism.hpp has the mathematics, and its source the
// bounds on the number of digits.

#include "generated/curve/constants.glsl"
#include "multiples/task.glsl"

// A part is an integer mod 2^160, in two's complement and lowest word first.
#define Part uint[5]
#define EACH_WORD(i) [[unroll]] for (int i = 0; i < 5; ++i)

// This is a + b w.
struct Eisenstein {
  Part a, b;
};

const Part NO_PART = Part(0, 0, 0, 0, 0), ONE_PART = Part(1, 0, 0, 0, 0);

// Returns sum + x y.
Part plus_product(Part sum, Part x, Part y) {
  EACH_WORD(i) {
    uint64_t column = 0;
    EACH_WORD(j) {
      if (i + j < 5) {
        column = uint64_t(x[i]) * y[j] + sum[(i + j) % 5] + (column >> 32);
        sum[(i + j) % 5] = uint(column);
      }
    }
  }
  return sum;
}

// Returns -x.
Part opposite(Part x) {
  EACH_WORD(i) x[i] = ~x[i];
  return plus_product(x, ONE_PART, ONE_PART);
}

// Returns scalar * factor / 2^288, rounded to the nearest integer.
Part rounded_quotient(uint[8] scalar, uint[6] factor) {
  uint product[14];
  [[unroll]] for (int i = 0; i < 14; ++i) product[i] = 0;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    uint64_t column = 0;
    [[unroll]] for (int j = 0; j < 6; ++j) {
      column = uint64_t(scalar[i]) * factor[j] + product[i + j] + (column >> 32);
      product[i + j] = uint(column);
    }
    product[i + 6] = uint(column >> 32);
  }
  Part quotient;
  EACH_WORD(i) quotient[i] = product[9 + i];
  return plus_product(quotient, ONE_PART, Part(product[8] >> 31, 0, 0, 0, 0));
}

// The scalar is below r. A small one comes back as it is, and r - k for a small k as -k.
Eisenstein remainder_by_pi(uint[8] scalar) {
  const Part first = rounded_quotient(scalar, QUOTIENT_A), second = rounded_quotient(scalar, QUOTIENT_B);
  Part low;
  EACH_WORD(i) low[i] = scalar[i];
  return Eisenstein(plus_product(plus_product(low, first, opposite(PI_A)), second, opposite(PI_B)),
                    plus_product(plus_product(NO_PART, second, plus_product(PI_A, ONE_PART, opposite(PI_B))),
                                 first, opposite(PI_B)));
}

// Returns floor(x / 2) + carry.
Part halved_part(Part x, uint carry) {
  EACH_WORD(i)
  x[i] = uaddCarry(i < 4 ? x[i] >> 1 | x[(i + 1) % 5] << 31 : uint(int(x[i]) >> 1), carry, carry);
  return x;
}

uint parities(Eisenstein k, int bit) { return (k.a[0] >> bit & 1) | (k.b[0] >> bit & 1) << 1; }

bool is_nothing(Eisenstein k) {
  uint bits = 0;
  EACH_WORD(i) bits |= k.a[i] | k.b[i];
  return bits == 0;
}

struct Recoded {
  uint digits;
  uint weight;  // the number of digits that are not zero
};

// Writes a task. Its digits have as many zeros as can be had or, if they are to be regular, there are
// MOST_DIGITS of them and none is zero.
Recoded write_task(Buffer tasks, uint task, Eisenstein k, bool regular, uint row, uint target) {
  const Part odd_maker = Part(uint(regular && parities(k, 0) == 0), 0, 0, 0, 0);
  k = Eisenstein(plus_product(k.a, odd_maker, PI_A), plus_product(k.b, odd_maker, PI_B));

  Recoded recoded = Recoded(0, 0);
  uint word = 0;
  [[dont_unroll]] for (uint i = 0; i < MOST_DIGITS && !is_nothing(k); recoded.digits = ++i) {
    const uint unit = parities(k, 0), place = i % DIGITS_PER_WORD;
    const uint negative =
        uint(unit != 0) & uint(parities(k, 1) == (regular && i + 1 < MOST_DIGITS ? 0 : unit));
    k = Eisenstein(halved_part(k.a, negative & unit), halved_part(k.b, negative & unit >> 1));
    word = (place == 0 ? 0 : word) | (unit | negative << 2) << 3 * place;
    if (place == DIGITS_PER_WORD - 1 || is_nothing(k)) TASK_WORD(tasks, task, i / DIGITS_PER_WORD) = word;
    recoded.weight += uint(unit != 0);
  }
  TASK_WORD(tasks, task, LENGTH_WORD) = recoded.digits;
  TASK_WORD(tasks, task, ROW_WORD) = row;
  TASK_WORD(tasks, task, TARGET_WORD) = target;
  return recoded;
}
