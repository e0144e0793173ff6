// Arithmetic mod any Q from 2 to 2^64 - 1, on flat lists. An invocation takes one index i < count:
//
//   ADD, SUBTRACT, MULTIPLY   target[i] = a[i] OPERATOR b[i mod period], all residues below Q
//   LIFT                      target[i] = a[i], a residue, as a field element of WORDS 64-bit words
//   REDUCE                    target[i] = a[i] mod Q, where such an element above p / 2 stands for a[i] - p
//
// Remainders are those of Moller and Granlund, "Improved division by invariant integers" (2011), algorithm 4.
// The target may be an operand whose items have the same size.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"  // for Goldilocks' product of two words

const uint ADD = 0, SUBTRACT = 1, MULTIPLY = 2, LIFT = 3, REDUCE = 4;
layout(constant_id = 0) const uint OPERATOR = ADD;
layout(constant_id = 1) const uint WORDS = 1;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer a, b, target;
  uint64_t count, period;
  uint64_t modulus;
  uint64_t reciprocal;  // (2^128 - 1) / (Q 2^shift) - 2^64
  uint64_t half_top;    // half of p's top word
  uint64_t p_mod_q;
  uint shift;  // Q's leading zeros
}
args;

uint64_t load_word(Buffer base, uint64_t index) { return Memory64(locate(base, 8 * index)).value; }
void store_word(Buffer base, uint64_t index, uint64_t x) { Memory64(locate(base, 8 * index)).value = x; }

// b may equal Q.
uint64_t difference(uint64_t a, uint64_t b) { return a - b + (a < b ? args.modulus : 0ul); }

// Returns (2^64 high + low) mod Q, for high < Q.
uint64_t remainder(uint64_t high, uint64_t low) {
  const uint64_t divisor = args.modulus << args.shift;
  high = high << args.shift | low >> 1 >> (63 - args.shift);
  low <<= args.shift;
  const u64vec2 product = full_product(args.reciprocal, high);
  const uint64_t fraction = product.x + low;
  const uint64_t quotient = product.y + high + (fraction < low ? 2ul : 1ul);
  uint64_t rest = low - quotient * divisor;
  if (rest > fraction) rest += divisor;
  if (rest >= divisor) rest -= divisor;
  return rest >> args.shift;
}

uint64_t reduce_element(uint64_t i) {
  const uint64_t top = load_word(args.a, WORDS * i + WORDS - 1);
  uint64_t rest = remainder(0, top);
  [[unroll]] for (uint k = 1; k < WORDS; ++k) rest =
      remainder(rest, load_word(args.a, WORDS * i + WORDS - 1 - k));
  return top > args.half_top ? difference(rest, args.p_mod_q) : rest;
}

uint64_t combine(uint64_t a, uint64_t b) {
  if (OPERATOR != MULTIPLY) return difference(a, OPERATOR == ADD ? args.modulus - b : b);
  const u64vec2 product = full_product(a, b);
  return remainder(product.y, product.x);
}

void main() {
  const uint64_t i = INVOCATION_INDEX;
  if (i >= args.count) return;
  if (OPERATOR == LIFT) {
    const uint64_t residue = load_word(args.a, i);
    [[unroll]] for (uint k = 0; k < WORDS; ++k)
        store_word(args.target, WORDS * i + k, k == 0 ? residue : 0ul);
  } else if (OPERATOR == REDUCE) {
    store_word(args.target, i, reduce_element(i));
  } else {
    const uint64_t place = i < args.period ? i : i % args.period;
    store_word(args.target, i, combine(load_word(args.a, i), load_word(args.b, place)));
  }
}
