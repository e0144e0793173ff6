// A prime between 2^253 and 2^255. An element is eight words, lowest first; arithmetic goes through limbs.

#include "field/limbs.glsl"

#define Element uint[8]
#define ZERO uint[8](0, 0, 0, 0, 0, 0, 0, 0)

Element load_element(Buffer base, uint64_t index) {
  const uint64_t address = locate(base, 32 * index);
  const uvec4 low = Memory128(address).value, high = Memory128(address + 16).value;
  return Element(low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w);
}

void store_element(Buffer base, uint64_t index, Element x) {
  const uint64_t address = locate(base, 32 * index);
  Memory128(address).value = uvec4(x[0], x[1], x[2], x[3]);
  Memory128(address + 16).value = uvec4(x[4], x[5], x[6], x[7]);
}

Element add(Element a, Element b) {
  return words_from_limbs(reduce_once(normalise(add_limbs(limbs_from_words(a), limbs_from_words(b)))));
}

Element subtract(Element a, Element b) {
  return words_from_limbs(lift_negative(normalise(subtract_limbs(limbs_from_words(a), limbs_from_words(b)))));
}

// `a` may be any 256 bits.
Element multiply(Element a, Element b) {
  return words_from_limbs(reduce_once(multiply_limbs(limbs_from_words(a), limbs_from_words(b))));
}
