// How a block of data enters the state, in the overwrite mode of Bertoni, Daemen, Peeters and Van Assche,
// "Duplexing the sponge" (2011).

// Takes the block's elements from `first` up to `count`, which may exceed its length. A hash that pads ends a
// short block with a one and zeros. The others leave alone the words that get no data.
void absorb(inout State state, Block block, uint first, uint count) {
  [[unroll]] for (int word = 0; word < RATE; ++word) {
    const Word packed = pack_word(state[word], block, first, count, word);
    if (PADS) state[word] = word == count ? FILLER : ZERO_WORD;
    if (PACKING * word < count && PACKING * (word + 1) > first) state[word] = packed;
  }
}
