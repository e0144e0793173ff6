// State words that are field elements, always below P. They are canonical in memory. In registers they are in
// Montgomery form, except in the variants that multiply with doubles.
#include "field/field.glsl"

#define Word Element
#define WORD_BYTES ELEMENT_BYTES
#define ZERO_WORD ZERO
#define load_word load_element
#define store_word store_element

#include "hash/state.glsl"

Element small_element(Datum x) {
#if ELEMENT_BYTES == 32
  return Element(x, 0, 0, 0, 0, 0, 0, 0);
#else
  return x;
#endif
}

#ifdef IN_DOUBLES
#define FILLER 1u
Word to_word(Element x) { return x; }
Element from_word(Word x) { return x; }
#else
#define FILLER MONTGOMERY_ONE
Word to_word(Element x) { return multiply(x, MONTGOMERY_R); }
Element from_word(Word x) { return multiply(x, small_element(1)); }
#endif

// Returns the new value of word `word` of the state, packed from a block of `count` elements. `old` and
// `first` are unused, since no hash that packs several elements into a field element absorbs a row in pieces.
Word pack_word(Word old, Block block, uint first, uint count, int word) {
#if PACKING > 1
  Element packed = ZERO;
  [[unroll]] for (int i = 0; i < PACKING; ++i) {
    const uint datum = PACKING * word + i < count ? block[PACKING * word + i] : 0;
    const int bit = PACKED_BITS * i;
    packed[bit / 32] |= datum << bit % 32;
    if (bit % 32 + PACKED_BITS > 32) packed[min(bit / 32 + 1, 7)] |= datum >> 32 - bit % 32;
  }
  return to_word(packed);
#else
  return to_word(block[word]);
#endif
}
