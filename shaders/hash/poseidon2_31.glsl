// Poseidon2 on sixteen words of a field with P = c 2^k + 1 < 2^31. The S-boxes keep the multiplier busy, so
// the matrices are left to the adder.
//
// Words lie in [0, P) outside an S-box and in [-P, P) inside. The table holds each round constant less P:
// those of the full rounds, then those of the partial rounds.

void prepare_permutation() {}

// a b / R with no correction. Its magnitude is at most (P^2 + 2^31 P) / 2^32, which is below P.
int signed_product(int a, int b) {
  const int64_t product = int64_t(a) * b;
  const int quotient = int(uint(product) * P_INVERSE);
  return int(product + int64_t(quotient) * -int(P) >> 32);
}

Element sbox(Element word, uint constant) {
  const int x = int(word + constant), square = signed_product(x, x), cube = signed_product(square, x);
  const uint power = uint(SBOX_DEGREE == 3 ? cube : signed_product(cube, signed_product(square, square)));
  return min(power, power + P);
}

void external_layer(inout State state) {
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
    const Element sum = add(add(state[i], state[i + 4]), add(state[i + 8], state[i + 12]));
    [[unroll]] for (int block = 0; block < STATE_LENGTH; block += 4) state[block + i] =
        add(state[block + i], sum);
  }
}

// x / 2^bits. As P = 1 mod 2^bits, adding m P clears the low bits for m = -x mod 2^bits, and the sum is below
// 2^bits P.
Element halve(Element x, int bits) {
  const int negated = -int(x);
  return uint(negated & (1 << bits) - 1) * (P >> bits) - uint(negated >> bits);
}

// sum + x entry.x / 2^entry.y, where the numerator is at most 4 in magnitude.
Element add_multiple(Element sum, Element x, ivec2 entry) {
  if (entry.y != 0) x = halve(x, entry.y);
  const Element twice = add(x, x);
  const int times = abs(entry.x);
  const Element multiple = times == 1 ? x : times == 2 ? twice : add(twice, times == 3 ? x : twice);
  return entry.x < 0 ? subtract(sum, multiple) : add(sum, multiple);
}

// The total is below 15 P, so its quotient q by 2^31 is at most 14, and taking q P from it leaves less than
// 2^31 + 14 (2^31 - P), which is at most 2P as 2^31 - P < 2^27.
Element sum_after_first(State state) {
  uint64_t total = state[1];
  [[unroll]] for (int i = 2; i < STATE_LENGTH; i += 2) total += state[i] + state[i + 1];
  return canonical(uint(total) - uint(total >> 31) * P);
}

void full_round(inout State state, Buffer constants, uint round) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const uvec4 quad = load_constants(constants, (STATE_LENGTH * round + i) / 4);
    [[unroll]] for (int j = 0; j < 4; ++j) state[i + j] = sbox(state[i + j], quad[j]);
  }
  external_layer(state);
}

// The diagonal starts with -2.
void partial_round(inout State state, Buffer constants, uint round) {
  const Element first = sbox(state[0], load_constants(constants, FULL_ROUNDS * STATE_LENGTH / 4 + round).x);
  const Element rest = sum_after_first(state), sum = add(rest, first);
  state[0] = subtract(rest, first);
  [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) state[i] = add_multiple(sum, state[i], DIAGONAL[i]);
}

void permute(inout State state, Buffer constants) {
  external_layer(state);
  [[dont_unroll]] for (uint round = 0; round < FULL_ROUNDS; ++round) {
    if (round == FULL_ROUNDS / 2) {
      [[dont_unroll]] for (uint partial = 0; partial < PARTIAL_ROUNDS; ++partial) {
        partial_round(state, constants, partial);
      }
    }
    full_round(state, constants, round);
  }
}
