// The arguments and steps of the pass that pass.comp describes, which joined_pass.comp also starts with.

#include "ntt/tile.glsl"

// The orders in which the source or the target stores the digit. STAGED is bit-reversed by way of shared
// memory, for rows too narrow to scatter.
const uint NATURAL = 0, REVERSED = 1, STAGED = 2;
layout(constant_id = 7) const uint DIGIT_IN = NATURAL;
layout(constant_id = 8) const uint DIGIT_OUT = NATURAL;

// A stepped table holds the factors of j < THREADS only, and then the ratio between j + THREADS and j. A
// wide field may list its factors as twiddles.
const uint NO_FACTORS = 0, LISTED = 1, STEPPED = 2, AS_TWIDDLES = 3;
layout(constant_id = 9) const uint FACTORS = NO_FACTORS;
layout(constant_id = 10) const bool OUT_FACTORS = false;
layout(constant_id = 11) const bool PADDED = false;  // rows past source_rows read as zero
layout(constant_id = 12) const bool IS_LAST = true;
layout(constant_id = 13) const bool BACKWARDS = false;  // the order of the tiles
layout(constant_id = 14) const uint LOG_COSETS = 0;
layout(constant_id = 15) const bool MANY_LINES = false;  // their numbers may not fit 32 bits
layout(constant_id = 16) const uint JOINED_COSETS = 0;   // these and joined_twiddles are for joined_pass.comp

// Unless KNOWN_COLUMNS is 0, the four KNOWN constants repeat push constants. Strides that the compiler knows
// cost no instructions.
layout(constant_id = 17) const uint KNOWN_COLUMNS = 0;
layout(constant_id = 18) const uint KNOWN_SOURCE_SHIFT = 0;
layout(constant_id = 19) const uint KNOWN_TARGET_SHIFT = 0;
layout(constant_id = 20) const uint KNOWN_J_STRIDE = 0;
#define COLUMNS (KNOWN_COLUMNS != 0 ? uint64_t(KNOWN_COLUMNS) : args.columns)
#define SOURCE_SHIFT (KNOWN_COLUMNS != 0 ? KNOWN_SOURCE_SHIFT : args.source_side.digit_shift)
#define TARGET_SHIFT (KNOWN_COLUMNS != 0 ? KNOWN_TARGET_SHIFT : args.target_side.digit_shift)
#define J_STRIDE (KNOWN_COLUMNS != 0 ? KNOWN_J_STRIDE : args.j_stride)

struct Side {
  uint digit_shift;
  uint reverses_rest;
};

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source, target, twiddles, factors, out_factors, joined_twiddles;
  uint64_t lines, columns, source_rows;
  uint log_rest;
  Side source_side, target_side;
  uint u_shift, u_bits, u_stride, j_stride;  // u is a bit field of `rest`; the strides are those of `factors`
}
args;

#include "ntt/lines.glsl"

Element factors[VALUES], ratio;

void load_listed_factors(Buffer base, uint64_t first) {
  EACH_VALUE(r) factors[r] = load_element(base, index_of(first + r * THREADS * J_STRIDE));
}

uint first_factor(Line line, uint j) {
  return low_bits(line.rest >> args.u_shift, args.u_bits) * args.u_stride + j * J_STRIDE;
}

void load_factors(Position position, Line line) {
  const uint64_t own = first_factor(line, position.t);
  if (FACTORS == STEPPED) {
    factors[0] = load_element(args.factors, own);
    ratio = load_element(args.factors, first_factor(line, THREADS));
  }
  if (FACTORS != LISTED) return;
  if (uses_base_address(args.factors, ELEMENT_BYTES * own, ELEMENT_BYTES * uint64_t(J_STRIDE))) {
    load_listed_factors(tail_of(args.factors, ELEMENT_BYTES * own), 0);
  } else {
    load_listed_factors(args.factors, own);
  }
}

Element next_factor(Element factor) {
#ifdef ARITHMETIC_PRIME31
  return canonical(lazy_product(factor, ratio));  // one instruction less than `multiply`
#else
  return multiply(factor, ratio);
#endif
}

void apply_factors(Position position, Line line) {
  Element factor;
  EACH_VALUE(r) {
    factor = FACTORS == STEPPED && r > 0 ? next_factor(factor) : factors[r];
    values[r] =
        FACTORS == LISTED || FACTORS == STEPPED ? scale_quickly(elements[r], factor) : unpack(elements[r]);
#if ELEMENT_BYTES == 32
    const uint64_t index = uint64_t(first_factor(line, position.t)) + r * THREADS * J_STRIDE;
    if (FACTORS == AS_TWIDDLES)
      values[r] = times(values[r], load_twiddle(args.factors, SIZE << args.u_bits, index));
#endif
  }
}

void finish_values(Position position) {
  EACH_VALUE(r) {
    elements[r] = IS_LAST && !OUT_FACTORS ? pack(values[r]) : pack_lazily(values[r]);
    if (OUT_FACTORS)
      elements[r] = multiply(elements[r], load_element(args.out_factors, position.t + r * THREADS));
  }
}

// Takes the line from memory, through its factors and the transform, into `values`. It has no barrier to keep
// the loads early, so it suits invocations that have many loads in flight anyway.
void transform_line(Position position, Line line) {
  load_early_twiddles(args.twiddles);
  load_elements(position, line);
  load_factors(position, line);
  if (DIGIT_IN == STAGED) reverse_elements(position, LOG_RUN_IN);
  apply_factors(position, line);
  transform_rounds(args.twiddles, ROOT_POWER);
}
