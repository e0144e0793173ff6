// How a block of data enters the state, in the overwrite mode of Bertoni, Daemen, Peeters and Van Assche,
// "Duplexing the sponge" (2011).

// Absorbs the elements first <= i < count of the block; `count` may exceed the block's length. A hash that
// pads ends a short block with a one and zeros. Other hashes keep the words that get no data.
void absorb(inout State state, Block block, uint first, uint count) {
  [[unroll]] for (int word = 0; word < RATE; ++word) {
    const Word packed = pack_word(state[word], block, first, count, word);
    if (PADS) state[word] = word == count ? FILLER : ZERO_WORD;
    if (PACKING * word < count && PACKING * (word + 1) > first) state[word] = packed;
  }
}
