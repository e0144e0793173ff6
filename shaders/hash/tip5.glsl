// Tip5 (https://eprint.iacr.org/2023/107). A round looks up the bytes of four words, raises the others to the
// power 7, multiplies by a circulant matrix, and adds constants. Words are below P between rounds, as the
// lookup needs. The table holds the round constants in the order of use.

#include "hash/tip5_matrix.glsl"

shared uint lookup_table[256];

void prepare_permutation() {
  for (uint byte = gl_LocalInvocationID.x; byte < 256; byte += gl_WorkGroupSize.x) {
    lookup_table[byte] = ((byte + 1) * (byte + 1) * (byte + 1) - 1) % 257;
  }
  barrier();
}

uint look_up_bytes(uint word) {
  uint result = 0;
  [[unroll]] for (int bit = 0; bit < 32; bit += 8) result |= lookup_table[word >> bit & 255] << bit;
  return result;
}

Element look_up(Element x) {
  return packUint2x32(uvec2(look_up_bytes(uint(x)), look_up_bytes(uint(x >> 32))));
}

// Returns the 128-bit x as 64 bits that may be P or more. With 2^64 = 2^32 - 1 and 2^96 = -1 it is rest + top
// 2^64, where top is -1 only if rest is near 2^64, and 1 only if rest is below 2^64 - 2^32: so rest + top
// EPSILON does not wrap.
uint64_t fold(u64vec2 x) {
  const uvec2 a = unpackUint2x32(x.x), b = unpackUint2x32(x.y);
  const ivec2 low = unpackInt2x32(int64_t(a.x) - int64_t(b.x) - int64_t(b.y));
  const ivec2 high = unpackInt2x32(int64_t(a.y) + int64_t(b.x) + low.y);
  return packUint2x32(uvec2(low.x, high.x + high.y)) - uint64_t(int64_t(high.y));
}

// Returns full_product(x, x), with the cross term made once.
u64vec2 full_square(uint64_t x) {
  const uvec2 h = unpackUint2x32(x), low = unpackUint2x32(uint64_t(h.x) * h.x);
  const uint64_t cross = uint64_t(h.x) * h.y + (low.y >> 1);
  return u64vec2(packUint2x32(uvec2(low.x, uint(cross) << 1 | low.y & 1)),
                 uint64_t(h.y) * h.y + (cross >> 31));
}

// Plain products keep Montgomery form here: (x R)^7 = x^7 R, as R^6 = 2^384 = 1.
uint64_t seventh_power(Element x) {
  const uint64_t square = fold(full_square(x));
  return fold(full_product(fold(full_product(square, x)), fold(full_square(square))));
}

void permute(inout State state, Buffer constants) {
  [[dont_unroll]] for (uint64_t offset = 0; offset < 8 * STATE_LENGTH * ROUNDS; offset += 8 * STATE_LENGTH) {
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
      state[i] = i < LOOKUP_WORDS ? look_up(state[i]) : seventh_power(state[i]);
    }
    matrix_layer(state, constants, offset);
  }
}
