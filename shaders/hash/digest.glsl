// A digest is the start of a state.

#define Digest WORDS(DIGEST_LENGTH)

Digest load_digest(Buffer digests, uint64_t index) {
  Digest digest;
#if WORD_BYTES == 4
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; i += 4) {
    const uvec4 quad = Memory128(locate(digests, 4 * (DIGEST_LENGTH * index + i))).value;
    [[unroll]] for (int j = 0; j < 4; ++j) digest[i + j] = to_word(quad[j]);
  }
#else
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; ++i) {
    digest[i] = to_word(load_word(digests, DIGEST_LENGTH * index + i));
  }
#endif
  return digest;
}

void store_digest(Buffer digests, uint64_t index, State state) {
#if WORD_BYTES == 4
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; i += 4) {
    uvec4 quad;
    [[unroll]] for (int j = 0; j < 4; ++j) quad[j] = from_word(state[i + j]);
    Memory128(locate(digests, 4 * (DIGEST_LENGTH * index + i))).value = quad;
  }
#else
  [[unroll]] for (int i = 0; i < DIGEST_LENGTH; ++i) {
    store_word(digests, DIGEST_LENGTH * index + i, from_word(state[i]));
  }
#endif
}
