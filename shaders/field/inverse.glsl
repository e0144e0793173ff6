// Inversion in a field of one word, by Fermat's little theorem.

// Takes the Montgomery form of x, and returns that of x^(P - 2).
Element invert(Element x) {
  Element result = x;
  [[dont_unroll]] for (int bit = ELEMENT_BYTES == 4 ? 29 : 62; bit >= 0; --bit) {
    result = multiply(result, result);
    if ((P - 2 >> bit & 1) != 0) result = multiply(result, x);
  }
  return result;
}
