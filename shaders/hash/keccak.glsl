// Keccak-f[1600] (FIPS 202), as Plonky3 runs it over a 31-bit field. Word x + 5 y of the state is lane (x,
// y), and is any 64 bits. An element enters as its Montgomery form, two to a lane. The table holds the round
// constants.
#include "field/field.glsl"

#define Word uint64_t
#define WORD_BYTES 8
#define ZERO_WORD 0ul
#define FILLER 0ul

Word load_word(Buffer base, uint64_t index) { return Memory64(locate(base, 8 * index)).value; }
void store_word(Buffer base, uint64_t index, Word x) { Memory64(locate(base, 8 * index)).value = x; }
Word to_word(Word x) { return x; }
Word from_word(Word x) { return x; }

#include "hash/state.glsl"

uint encode(Datum x) { return multiply(x, MONTGOMERY_R); }

// The two elements of a lane may come from two pieces of a row. An odd last element has a lane to itself.
Word pack_word(Word old, Block block, uint first, uint count, int word) {
  const uint low = 2 * word < first ? uint(old) : encode(block[2 * word]);
  return packUint2x32(uvec2(low, 2 * word + 1 < count ? encode(block[2 * word + 1]) : 0));
}

void prepare_permutation() {}

// On 32-bit halves, a rotation is two funnel shifts.
Word rotate(Word x, int bits) {
  const uvec2 halves = bits < 32 ? unpackUint2x32(x) : unpackUint2x32(x).yx;
  return packUint2x32(bits % 32 == 0 ? halves : halves << bits % 32 | halves.yx >> 32 - bits % 32);
}

void permute(inout State state, Buffer constants) {
  [[dont_unroll]] for (uint round = 0; round < ROUNDS; ++round) {
    // Theta adds the parities of two columns, rho rotates, and pi moves lane (x, y) to (y, 2 x + 3 y).
    Word parity[5];
    [[unroll]] for (int x = 0; x < 5; ++x) {
      parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    }
    State moved;
    [[unroll]] for (int x = 0; x < 5; ++x) {
      const Word effect = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
      [[unroll]] for (int y = 0; y < 5; ++y) {
        moved[y + 5 * ((2 * x + 3 * y) % 5)] = rotate(state[x + 5 * y] ^ effect, ROTATIONS[x + 5 * y]);
      }
    }
    // Chi works along each row, and iota adds the constant.
    [[unroll]] for (int row = 0; row < 25; row += 5) {
      [[unroll]] for (int x = 0; x < 5; ++x) {
        state[row + x] = moved[row + x] ^ ~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5];
      }
    }
    state[0] ^= load_word(constants, round);
  }
}

void add_half(inout State state, uint slot, uint bits) {
  const Word shifted = Word(bits) << slot % 2 * 32;
  [[unroll]] for (int i = 0; i < RATE; ++i) state[i] ^= i == slot / 2 ? shifted : 0;
}

// Absorbs the witness and finishes a Keccak-256. `sponge` holds the 25 lanes of its state, which has absorbed
// `slot` 32-bit words of the current block. Returns the hash's last four bytes, read backwards. If the
// witness fills the block, the padding takes a block of its own.
uint sample_after(Datum witness, Buffer sponge, uint slot, Buffer constants) {
  State state = load_state(sponge, 0);
  add_half(state, slot, encode(witness));
  const uint blocks = slot + 1 < BLOCK_LENGTH ? 1 : 2;
  [[dont_unroll]] for (uint block = 0; block < blocks; ++block) {
    const uint end = block == 0 ? slot + 1 : 0;
    add_half(state, end, 1);
    if (end < BLOCK_LENGTH) state[RATE - 1] ^= 1ul << 63;
    permute(state, constants);
  }
  const uint last = uint(state[DIGEST_LENGTH - 1] >> 32);
  return last << 24 | (last & 0xff00) << 8 | last >> 8 & 0xff00 | last >> 24;
}
