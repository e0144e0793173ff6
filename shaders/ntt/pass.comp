// One pass of a transform over memory: for every value of the row number's other bits, and every column,
//
//   y_k = out_factor_k * sum_j x_j * factor(u, j) * w^(jk)
//
// over one digit of LOG_SIZE bits, where u is the frequency that earlier passes have produced.
//
// Memory is [batch][row][column]. A lane is one (batch, rest, column), where `rest` is the row number without
// the digit. Each side has its own place and bit order for the digit, and may store `rest` bit-reversed, so
// all reordering happens here. Input may be lazy; output is canonical in the last pass.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "dispatch.glsl"
#include "ntt/tile.glsl"

// These say how a side stores its digit. Staged is reversed, by way of shared memory, for rows too narrow to
// scatter.
const uint NATURAL = 0, REVERSED = 1, STAGED = 2;
layout(constant_id = 7) const uint DIGIT_IN = NATURAL;
layout(constant_id = 8) const uint DIGIT_OUT = NATURAL;

// A stepped table holds the factors of j < THREADS only, and then the ratio between j + THREADS and j.
const uint NO_FACTORS = 0, LISTED = 1, STEPPED = 2;
layout(constant_id = 9) const uint FACTORS = NO_FACTORS;
layout(constant_id = 10) const bool OUT_FACTORS = false;
layout(constant_id = 11) const bool PADDED = false;  // rows past source_rows read as zero
layout(constant_id = 12) const bool IS_LAST = true;
layout(constant_id = 13) const bool BACKWARDS = false;  // the order of the tiles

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

// Lanes past the end repeat the last one, since every invocation must reach the barriers.
Lane find_lane(uint lane_in_tile) {
  const uint64_t group = BACKWARDS ? ((args.lanes - 1) >> LOG_LANES) - GROUP_INDEX : GROUP_INDEX;
  const uint64_t number = index_of((group << LOG_LANES) + lane_in_tile);
  const uint64_t lane = min(number, index_of(args.lanes - 1));
  const uint64_t line = SLAB_BITS == 0 ? uint(lane) / uint(args.columns) : lane / args.columns;
  const uint64_t batch = line >> args.log_rest;
  return Lane(batch, lane - line * args.columns, uint(line - (batch << args.log_rest)), number == lane);
}

// Returns the row of the lane's digit 0.
uint first_row(Lane lane, Side side) {
  const uint rest = side.reverses_rest != 0 ? reverse_bits(lane.rest, args.log_rest) : lane.rest;
  return (rest >> side.digit_shift << side.digit_shift << LOG_SIZE) + low_bits(rest, side.digit_shift);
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

void load_elements(Seat seat, Lane lane) {
  const uint shift = args.source_side.digit_shift;
  const uint row = first_row(lane, args.source_side) + (stored_digit(seat.t, DIGIT_IN) << shift);
  const uint64_t first = (lane.batch * args.source_rows + row) * args.columns + lane.column;
  EACH_VALUE(r) {
    const uint digit = stored_digit(r * THREADS, DIGIT_IN);
    elements[r] = ZERO;
    if (PADDED && row + (digit << shift) >= args.source_rows) continue;
    elements[r] = load_element(args.source, index_of(first + digit * (args.columns << shift)));
  }
  if (DIGIT_IN == STAGED) reverse_elements(seat, LOG_RUN_IN);
}

void apply_factors(Seat seat, Lane lane) {
  if (FACTORS == NO_FACTORS) {
    EACH_VALUE(r) values[r] = unpack(elements[r]);
    return;
  }
  const uint first = low_bits(lane.rest >> args.u_shift, args.u_bits) * args.u_stride;
  const uint own = first + seat.t * args.j_stride, step = THREADS * args.j_stride;
  Element factor, ratio;
  if (FACTORS == STEPPED) ratio = load_element(args.factors, first + step);
  EACH_VALUE(r) {
    factor =
        FACTORS == STEPPED && r > 0 ? multiply(factor, ratio) : load_element(args.factors, own + r * step);
    values[r] = scale(elements[r], factor);
  }
}

void finish_values(Seat seat) {
  EACH_VALUE(r) {
    elements[r] = IS_LAST && !OUT_FACTORS ? pack(values[r]) : pack_lazily(values[r]);
    if (OUT_FACTORS)
      elements[r] = multiply(elements[r], load_element(args.out_factors, seat.t + r * THREADS));
  }
}

void store_elements(Seat seat, Lane lane) {
  if (DIGIT_OUT == STAGED) reverse_elements(seat, LOG_RUN_OUT);
  if (!lane.exists) return;
  const uint shift = args.target_side.digit_shift;
  const uint row = first_row(lane, args.target_side) + (stored_digit(seat.t, DIGIT_OUT) << shift);
  const uint64_t first = ((lane.batch << args.log_rest << LOG_SIZE) + row) * args.columns + lane.column;
  EACH_VALUE(r) {
    const uint digit = stored_digit(r * THREADS, DIGIT_OUT);
    store_element(args.target, index_of(first + digit * (args.columns << shift)), elements[r]);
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
