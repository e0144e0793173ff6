// How a block of data enters the state, in the overwrite mode of Bertoni, Daemen, Peeters and Van Assche,
// "Duplexing the sponge" (2011). Only a row's last block has fewer than BLOCK_LENGTH elements.

#if DATUM_BYTES == 8
#define Datum uint64_t
#define DataMemory Memory64
#else
#define Datum uint
#define DataMemory Memory32
#endif

// A block is canonical. Only the first `count` matter, and that may exceed the length.
#define Block Datum[BLOCK_LENGTH]

// Returns the element that overwrites `word` of the state.
Element pack_word(Block block, uint count, int word) {
#if PACKING > 1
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

// A hash that pads ends a short block with a one and zeros. The others leave alone the words that get no
// data.
void absorb(inout State state, Block block, uint count) {
  [[unroll]] for (int word = 0; word < RATE; ++word) {
    const Element packed = to_montgomery(pack_word(block, count, word));
    if (PADS) state[word] = word == count ? MONTGOMERY_ONE : ZERO;
    if (PACKING * word < count) state[word] = packed;
  }
}
