// How a block of data enters the state. Only a row's last block has fewer than BLOCK_LENGTH elements.

#ifdef VARIANT_tip5
#define Datum uint64_t
#define DataMemory Memory64
#define DATUM_BYTES 8
#else
#define Datum uint
#define DataMemory Memory32
#define DATUM_BYTES 4
#endif

// Canonical. Only the first `count` matter, and that may exceed the length.
#define Block Datum[BLOCK_LENGTH]

// The element that overwrites `word` of the state.
Element pack_word(Block block, uint count, int word) {
#if ELEMENT_BYTES == 32
  Element packed = ZERO;
  [[unroll]] for (int i = 0; i < PACKING; ++i) {
    const uint datum = PACKING * word + i < count ? block[PACKING * word + i] : 0;
    const int bit = PACKED_BITS * i;
    packed[bit / 32] |= datum << bit % 32;
    if (bit % 32 + PACKED_BITS > 32) packed[min(bit / 32 + 1, 7)] |= datum >> 32 - bit % 32;
  }
  return packed;
#else
  return block[word];
#endif
}

// Tip5 pads a short block with a one and zeros. The others leave alone the words that get no data.
void absorb(inout State state, Block block, uint count) {
  [[unroll]] for (int word = 0; word < RATE; ++word) {
    const Element packed = to_montgomery(pack_word(block, count, word));
#ifdef VARIANT_tip5
    state[word] = word == count ? FACTOR_ONE : ZERO;
#endif
    if (PACKING * word < count) state[word] = packed;
  }
}
