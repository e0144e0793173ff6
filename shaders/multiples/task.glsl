// A task tells multiply.comp to compute one multiple: sums[target] = scalar * points[row]. All kernels that
// multiply points do so by writing tasks, because the long arithmetic is slow to compile.
//
// A task is 16 words. The first 13 hold the scalar's digits in base 2, lowest first, with 3 bits to a digit
// and 10 digits to a word. A digit is one of engine/curves/endomorphism.hpp: bit 0 is its part in 1, bit 1
// its part in the cube root w, and bit 2 negates both. The words past the scalar's length are not written.

const uint MOST_DIGITS = 130, DIGITS_PER_WORD = 10;
const uint LENGTH_WORD = 13, ROW_WORD = 14, TARGET_WORD = 15;

#define TASK_WORD(tasks, task, word) Memory32(locate(tasks, 64ul * (task) + 4 * (word))).value
