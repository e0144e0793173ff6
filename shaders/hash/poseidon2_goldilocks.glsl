// Poseidon2 (https://eprint.iacr.org/2023/323; engine/math/poseidon2.hpp has its rounds) with the published
// layers on 8 or 12 words of Goldilocks. The table holds the round constants in Montgomery form, in the order
// of use.
//
// Both matrices have only small entries, so they run on signed halves x + y 2^32, which add without carries
// and are reduced only before an S-box. An S-box gives halves below 2^33 in magnitude. A row of the external
// matrix sums to at most 28, which leaves them below 2^38. The internal matrix multiplies that bound by at
// most 16, so after five partial rounds it is 2^58, and then all words are reduced.

#include "hash/goldilocks_sbox.glsl"

#define Halves i64vec2
#define LooseState Halves[STATE_LENGTH]
#define EACH_WORD(i) [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i)

const uint UNREDUCED_ROUNDS = 5;

layout(buffer_reference, buffer_reference_align = 8) restrict readonly buffer Constant { Element value; };

void prepare_permutation() {}

Halves halves_of(uint64_t x) { return Halves(unpackUint2x32(x)); }

// Returns the word below P, for halves below 2^59 in magnitude. Adding 2^28 P makes the upper part positive.
Element reduce_halves(Halves x) {
  x += Halves(1 << 28, EPSILON << 28);
  const uvec2 high = unpackUint2x32(uint64_t(x.y + (x.x >> 32)));
  return reduce_with_top(uvec2(x.x, high.x), high.y);
}

// Teams use this one.
Element sbox(Element x) { return canonical(seventh_power(x)); }

// Adds a round constant and takes the power. Its 128 bits become halves by 2^64 = 2^32 - 1 and 2^96 = -1.
Halves sbox(Halves x, Buffer constants, uint place) {
  const Element constant = Constant(locate(constants, 8 * uint64_t(place))).value;
  const u64vec2 power = full_seventh_power(reduce_halves(x + halves_of(constant)));
  const Halves low = halves_of(power.x), high = halves_of(power.y);
  return low + Halves(-high.x - high.y, high.x);
}

void external_layer(inout LooseState x) {
  Halves sums[4];
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const Halves a = x[i], b = x[i + 1], c = x[i + 2], d = x[i + 3];
    const Halves ab = a + b, cd = c + d, abbcd = ab + cd + b, abcdd = ab + cd + d;
    x[i] = abbcd + ab, x[i + 1] = abbcd + c + c, x[i + 2] = abcdd + cd, x[i + 3] = abcdd + a + a;
    [[unroll]] for (int j = 0; j < 4; ++j) sums[j] = i == 0 ? x[j] : sums[j] + x[i + j];
  }
  EACH_WORD(i) x[i] += sums[i % 4];
}

// Returns x / 2^bits, whose halves are at most 2^33 more than those quotients. The bits that leave the upper
// half enter the lower. Those that leave the lower are multiples of 2^-32 = 1 - 2^32.
Halves divided(Halves x, int bits) {
  const Halves lost = Halves(uvec2(x) << (32 - bits));
  return (x >> bits) + Halves(lost.x + lost.y, -lost.x);
}

void internal_layer(inout LooseState x) {
  Halves others = x[1];
  [[unroll]] for (int i = 2; i < STATE_LENGTH; ++i) others += x[i];
  const Halves sum = others + x[0];
  EACH_WORD(i) {
    const int multiple = abs(DIAGONAL[i].x), halvings = DIAGONAL[i].y;
    const Halves part = halvings > 0 ? divided(x[i], max(halvings, 1)) : x[i];
    const Halves scaled = multiple == 3 ? part + part + part : part << findLSB(multiple);
    x[i] = DIAGONAL[i].x < 0 ? sum - scaled : sum + scaled;
  }
}

void partial_rounds(inout LooseState x, Buffer constants, inout uint place) {
  [[dont_unroll]] for (uint round = 1; round <= PARTIAL_ROUNDS; ++round) {
    x[0] = sbox(x[0], constants, place++);
    internal_layer(x);
    [[dont_flatten]] if (round % UNREDUCED_ROUNDS == 0) {
      [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) x[i] = halves_of(reduce_halves(x[i]));
    }
  }
}

// Each iteration starts with the matrix of the round before. That leaves the last matrix outside the loop,
// where a kernel pays only for the words that it reads.
void permute(inout State state, Buffer constants) {
  LooseState x;
  EACH_WORD(i) x[i] = halves_of(state[i]);
  uint place = 0;
  [[dont_unroll]] for (uint round = 0; round < FULL_ROUNDS; ++round) {
    external_layer(x);
    [[dont_flatten]] if (round == INITIAL_ROUNDS) partial_rounds(x, constants, place);
    EACH_WORD(i) x[i] = sbox(x[i], constants, place++);
  }
  external_layer(x);
  EACH_WORD(i) state[i] = reduce_halves(x[i]);
}
