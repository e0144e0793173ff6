// The two matrices of Poseidon2 on 16 or 24 words of 31 bits, in additions and shifts.

// Reduces a value in [-P, P).
Element lift(int x) { return min(uint(x), uint(x) + P); }

void lift_all(inout State state) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = lift(int(state[i]));
}

void add_constants(inout State state, Buffer constants, uint64_t offset) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const uvec4 quad = load_constants(constants, offset + 4 * i);
    [[unroll]] for (int j = 0; j < 4; ++j) state[i + j] += quad[j];
  }
}

// Applies the external matrix, and leaves the words in [-P, P), as an S-box takes them.
void external_layer_less_p(inout State state) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const Element a = state[i], b = state[i + 1], c = state[i + 2], d = state[i + 3];
    const Element ab = add(a, b), cd = add(c, d), abcd = add(ab, cd);
    const Element abbcd = add(abcd, b), abcdd = add(abcd, d);
    state[i] = add(abbcd, ab);
    state[i + 1] = add(abbcd, add(c, c));
    state[i + 2] = add(abcdd, cd);
    state[i + 3] = add(abcdd, add(a, a));
  }
  [[unroll]] for (int i = 0; i < 4; ++i) {
    Element sum = add(state[i], state[i + 4]);
    [[unroll]] for (int block = 8; block < STATE_LENGTH; block += 8) sum =
        add(sum, add(state[block + i], state[block + i + 4]));
    [[unroll]] for (int block = 0; block < STATE_LENGTH; block += 4) state[block + i] += sum - P;
  }
}

// Reduces a value below 17 P. With q = x / 2^31, x - q P is below 2^31 + q 2^27. That is below 2P for
// q <= 14, and for a larger q, x - q P < 17 P - 15 P.
Element reduce_small(uint64_t x) { return canonical(uint(x) - uint(x >> 31) * P); }

// Returns sum + x factor.x / 2^factor.y. The numerator is 1 or -1 in a fraction, and otherwise from 1 to 16.
// As P = 1 mod 2^bits, x + (-x mod 2^bits) P is a multiple of 2^bits, and the quotient is below P.
Element add_multiple(Element sum, Element x, ivec2 factor) {
  const int bits = factor.y;
  if (bits == 0) {
    return factor.x > 2 ? reduce_small(uint64_t(x) * factor.x + sum)
                        : add(sum, factor.x == 2 ? add(x, x) : x);
  }
  const uint mask = (1u << bits) - 1;
  if (factor.x > 0) return canonical((~(x + mask) & mask) * (P >> bits) + ((x + mask >> bits) + sum));
  return lift(int((-x & mask) * -(P >> bits) + (uint(-int(x) >> bits) + sum)));
}

// Two words a and b whose diagonal entries are d and -d enter the sum S of all words only through u = a + b.
// From round r to round r + 2,
//
//   u_(r+2) = d^2 u_r + 2 S_(r+1),   since a_r - b_r = d u_(r-1)
//
// So during the partial rounds the first word of a pair holds u_r and its PARTNER holds u_(r-1), and one
// product per round serves both. Before the first round the partner holds a - b, which already has a factor
// d.
bool leads_pair(int i) { return PARTNER[i] != i && DIAGONAL[i].x > 0; }

void pair_up(inout State state) {
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) {
    if (leads_pair(i)) {
      const Element a = state[i], b = state[PARTNER[i]];
      state[i] = add(a, b);
      state[PARTNER[i]] = subtract(a, b);
    }
  }
}

void unpair(inout State state) {
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) {
    if (leads_pair(i)) {
      const Element both = state[i];
      state[i] = add_multiple(0, add_multiple(both, state[PARTNER[i]], DIAGONAL[i]), ivec2(1, 1));
      state[PARTNER[i]] = subtract(both, state[i]);
    }
  }
}

// Applies the internal matrix to words that pair_up has paired, which leaves at most 15 terms in the total.
// The diagonal starts with -2.
void internal_layer(inout State state, bool is_first) {
  uint64_t total = 0;
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) {
    if (PARTNER[i] == i || leads_pair(i)) total += state[i];
  }
  const Element rest = reduce_small(total), sum = add(rest, state[0]), twice = add(sum, sum);
  state[0] = subtract(rest, state[0]);
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) {
    const ivec2 d = DIAGONAL[i];
    if (PARTNER[i] == i) state[i] = add_multiple(sum, state[i], d);
    if (leads_pair(i)) {
      const Element next = add_multiple(twice, state[PARTNER[i]], is_first ? d : ivec2(d.x * d.x, 2 * d.y));
      state[PARTNER[i]] = state[i];
      state[i] = next;
    }
  }
}
