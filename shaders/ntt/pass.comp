// One pass of a transform over memory: for every value of the row number's other bits, and every column,
//
//   y_k = out_factor_k * sum_j x_j * factor(u, j) * w^(jk)
//
// over one digit of LOG_SIZE bits, where u is the frequency that earlier passes have produced.
//
// Memory is [batch][row][column]. A lane is one (batch, rest, column), where `rest` is the row number without
// the digit. Each side has its own place and bit order for the digit, and may store `rest` bit-reversed, so
// all reordering happens here. Input may be lazy; output is canonical in the last pass.
//
// In the first pass of an extension, u is the number of a coset, and all cosets read the same source rows.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "ntt/tile.glsl"

// These say how a side stores its digit. Staged is reversed, by way of shared memory, for rows too narrow to
// scatter.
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
layout(constant_id = 15) const bool MANY_LANES = false;  // their numbers may not fit 32 bits

// Unless the first is 0, these repeat arguments. Strides that the compiler knows cost no instructions.
layout(constant_id = 16) const uint KNOWN_COLUMNS = 0;
layout(constant_id = 17) const uint KNOWN_SOURCE_SHIFT = 0;
layout(constant_id = 18) const uint KNOWN_TARGET_SHIFT = 0;
layout(constant_id = 19) const uint KNOWN_J_STRIDE = 0;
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
  Buffer source, target, twiddles, factors, out_factors;
  uint64_t lanes, columns, source_rows;
  uint log_rest;
  Side source_side, target_side;
  uint u_shift, u_bits, u_stride, j_stride;  // u is a bit field of `rest`; the strides are those of `factors`
}
args;

struct Lane {
  uint64_t batch, column;
  uint rest;
  bool exists;
};

uint64_t lane_number(uint64_t number) { return MANY_LANES ? number : uint64_t(uint(number)); }

// Lanes past the end repeat the last one, since every invocation must reach the barriers.
Lane find_lane(uint lane_in_tile) {
  const uint64_t group = BACKWARDS ? ((args.lanes - 1) >> LOG_LANES) - GROUP_INDEX : GROUP_INDEX;
  const uint64_t number = lane_number((group << LOG_LANES) + lane_in_tile);
  const uint64_t lane = min(number, lane_number(args.lanes - 1));
  const uint64_t line = MANY_LANES ? lane / COLUMNS : uint(lane) / uint(COLUMNS);
  const uint64_t batch = line >> args.log_rest;
  return Lane(batch, lane_number(lane - line * COLUMNS), uint(line - (batch << args.log_rest)),
              number == lane);
}

// Returns the row of digit 0.
uint first_row(uint rest, uint digit_shift, uint reverses_rest) {
  if (reverses_rest != 0) rest = reverse_bits(rest, args.log_rest);
  return (rest >> digit_shift << digit_shift << LOG_SIZE) + low_bits(rest, digit_shift);
}

// Returns the digit as stored. Like the other functions of a point here, it adds over disjoint bits, which
// leaves one term that depends on the invocation and one that the compiler knows.
uint stored_digit(uint point, uint order) {
  return order == REVERSED ? reverse_bits(point, LOG_SIZE) : point;
}

Element elements[VALUES];

// Places are padded so that both a run of points and a run of their reversals meet different banks.
uint staging_slot(uint lane, uint point, uint log_run) {
  const uint slot = rank(lane, point, LOG_SIZE, log_run);
  return slot + (slot >> (max(LOG_SIZE + 2 * log_run, 2 * LOG_BANKS) - LOG_BANKS) << log_run);
}

// Moves each of `elements` to the point whose number is its bit reversal.
void reverse_elements(Seat seat, uint log_run) {
#if ELEMENT_WORDS <= 2
  EACH_VALUE(r) {
    [[unroll]] for (uint i = 0; i < ELEMENT_WORDS; ++i) transfers[r].words[i] = uint(elements[r] >> (32 * i));
    transfers[r].to_slot = staging_slot(seat.lane, reverse_bits(seat.t, LOG_SIZE), log_run) +
                           staging_slot(0, reverse_bits(r * THREADS, LOG_SIZE), log_run);
    transfers[r].from_slot = staging_slot(seat.lane, seat.t, log_run) + staging_slot(0, r * THREADS, log_run);
  }
  exchange(ELEMENT_WORDS);
  EACH_VALUE(r)
  elements[r] = Element(packUint2x32(uvec2(transfers[r].words[0], transfers[r].words[ELEMENT_WORDS - 1])));
#endif
}

// Whether an invocation's elements lie in one allocation, which then has to be found only once.
bool digits_lie_together(Buffer base, uint64_t first, uint64_t stride) {
  return lie_together(base, ELEMENT_BYTES * first, ELEMENT_BYTES * (first + (SIZE - 1) * stride));
}

void load_digits(Buffer base, uint64_t first, uint row) {
  EACH_VALUE(r) {
    const uint digit = stored_digit(r * THREADS, DIGIT_IN);
    elements[r] = ZERO;
    if (PADDED && row + (digit << SOURCE_SHIFT) >= args.source_rows) continue;
    elements[r] = load_element(base, first + digit * (COLUMNS << SOURCE_SHIFT));
  }
}

void load_elements(Seat seat, Lane lane) {
  const uint rest = LOG_COSETS == 0 ? lane.rest
                                    : (lane.rest >> args.u_shift >> LOG_COSETS << args.u_shift) +
                                          low_bits(lane.rest, args.u_shift);
  const uint row = first_row(rest, SOURCE_SHIFT, args.source_side.reverses_rest) +
                   (stored_digit(seat.t, DIGIT_IN) << SOURCE_SHIFT);
  const uint64_t first = index_of((lane.batch * args.source_rows + row) * COLUMNS + lane.column);
  // Padding may begin past the last slab.
  if (SLAB_BITS == 0 || !PADDED && digits_lie_together(args.source, first, COLUMNS << SOURCE_SHIFT)) {
    load_digits(tail_of(args.source, ELEMENT_BYTES * first), 0, row);
  } else {
    load_digits(args.source, first, row);
  }
  if (DIGIT_IN == STAGED) reverse_elements(seat, LOG_RUN_IN);
}

Element factors[VALUES];

void load_factors(Buffer base, uint64_t first) {
  EACH_VALUE(r) factors[r] = load_element(base, first + r * THREADS * J_STRIDE);
}

void apply_factors(Seat seat, Lane lane) {
  const uint first = low_bits(lane.rest >> args.u_shift, args.u_bits) * args.u_stride;
  const uint64_t own = first + seat.t * J_STRIDE;
  const uint step = THREADS * J_STRIDE;
  if (FACTORS == STEPPED) {
    const Element ratio = load_element(args.factors, first + step);
    EACH_VALUE(r)
    factors[r] = r == 0 ? load_element(args.factors, own) : multiply(factors[max(r, 1) - 1], ratio);
  } else if (FACTORS == LISTED && digits_lie_together(args.factors, own, J_STRIDE)) {
    load_factors(tail_of(args.factors, ELEMENT_BYTES * own), 0);
  } else if (FACTORS == LISTED) {
    load_factors(args.factors, own);
  }
  EACH_VALUE(r) {
    values[r] =
        FACTORS == LISTED || FACTORS == STEPPED ? scale(elements[r], factors[r]) : unpack(elements[r]);
#if ELEMENT_BYTES == 32
    if (FACTORS == AS_TWIDDLES)
      values[r] = times(values[r], load_twiddle(args.factors, SIZE << args.u_bits, own + r * step));
#endif
  }
}

void finish_values(Seat seat) {
  EACH_VALUE(r) {
    elements[r] = IS_LAST && !OUT_FACTORS ? pack(values[r]) : pack_lazily(values[r]);
    if (OUT_FACTORS)
      elements[r] = multiply(elements[r], load_element(args.out_factors, seat.t + r * THREADS));
  }
}

void store_digits(Buffer base, uint64_t first) {
  EACH_VALUE(r)
  store_element(base, first + stored_digit(r * THREADS, DIGIT_OUT) * (COLUMNS << TARGET_SHIFT), elements[r]);
}

void store_elements(Seat seat, Lane lane) {
  if (DIGIT_OUT == STAGED) reverse_elements(seat, LOG_RUN_OUT);
  if (!lane.exists) return;
  const uint row = first_row(lane.rest, TARGET_SHIFT, args.target_side.reverses_rest) +
                   (stored_digit(seat.t, DIGIT_OUT) << TARGET_SHIFT);
  const uint64_t first = index_of(((lane.batch << args.log_rest << LOG_SIZE) + row) * COLUMNS + lane.column);
  if (digits_lie_together(args.target, first, COLUMNS << TARGET_SHIFT)) {
    store_digits(tail_of(args.target, ELEMENT_BYTES * first), 0);
  } else {
    store_digits(args.target, first);
  }
}

void main() {
  const Seat in_seat = own_seat(LOG_RUN_IN), out_seat = own_seat(LOG_RUN_OUT);
  const Lane in_lane = find_lane(in_seat.lane);
  load_elements(in_seat, in_lane);
  apply_factors(in_seat, in_lane);
  transform_tile(args.twiddles);
  finish_values(out_seat);
  store_elements(out_seat, find_lane(out_seat.lane));
}
