// Tip5 (https://eprint.iacr.org/2023/107). A round looks up the bytes of four words, raises the others to the
// power 7, multiplies by a circulant matrix, and adds constants. Words are below P between rounds, as the
// lookup needs. The table holds the round constants in the order of use.

#include "hash/goldilocks_sbox.glsl"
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

void permute(inout State state, Buffer constants) {
  [[dont_unroll]] for (uint64_t offset = 0; offset < 8 * STATE_LENGTH * ROUNDS; offset += 8 * STATE_LENGTH) {
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
      state[i] = i < LOOKUP_WORDS ? look_up(state[i]) : seventh_power(state[i]);
    }
    matrix_layer(state, constants, offset);
  }
}
