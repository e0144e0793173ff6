// A workgroup's tile: 2^LOG_LINES independent NTTs of SIZE points, y_k = sum_j x_j w^(jk), kept on chip.
//
// THREADS invocations share a line. Before and after, the one with number t holds point t + r THREADS in
// values[r], in natural order. Each round of Stockham's algorithm transforms those VALUES points in
// registers, multiplies by twiddles, and redistributes ("deals") the points through shared memory. See Van
// Loan, "Computational Frameworks for the Fast Fourier Transform" (1992).

#include "field/butterflies.glsl"

layout(constant_id = 0) const uint LOG_SIZE = 0;
layout(constant_id = 1) const uint LOG_VALUES = 0;
layout(constant_id = 2) const uint LOG_LINES = 0;
// Neighbouring invocations take 2^LOG_RUN neighbouring lines, and then the next t. Set to the lines that are
// adjacent in memory, it makes accesses contiguous; input and output may differ.
layout(constant_id = 3) const uint LOG_RUN_IN = 0;
layout(constant_id = 4) const uint LOG_RUN_OUT = 0;
// Butterflies know only the field's own root of order VALUES. The transform's root of that order is the
// field's to the power ROOT_POWER.
layout(constant_id = 5) const uint ROOT_POWER = 1;
// The including kernel needs SPARE_WORDS of shared memory beyond the tile's own.
layout(constant_id = 6) const uint SPARE_WORDS = 0;

const uint SIZE = 1u << LOG_SIZE;
const uint VALUES = 1u << LOG_VALUES;
const uint LOG_THREADS = LOG_SIZE - LOG_VALUES;
const uint THREADS = 1u << LOG_THREADS;
const uint INVOCATIONS = THREADS << LOG_LINES;
// Every round but the last ends in a deal.
const uint DEALS = (LOG_SIZE - uint(LOG_SIZE > 0)) / (LOG_VALUES + uint(LOG_VALUES == 0));

// Small jobs take small tiles, and last as long as one workgroup does. Small tiles spend registers and shared
// memory on latency: they load all their twiddles at the start, and exchange all words of a point at once.
const bool FEW_VALUES = LOG_VALUES <= 2, FEW_POINTS = LOG_SIZE + LOG_LINES <= 10;
const bool IS_SMALL = FEW_VALUES && FEW_POINTS && CARRIED_WORDS <= 3;
// The 256-bit fields have room for that only with two values per invocation, and load each twiddle one round
// ahead.
const bool TWO_VALUES = LOG_VALUES == 1, FEWER_POINTS = LOG_SIZE + LOG_LINES <= 8;
const bool IS_SMALL_AND_WIDE = TWO_VALUES && FEWER_POINTS && ELEMENT_BYTES == 32;

// A plane holds one word of every point, and the words go through shared memory in turns. Except in small
// tiles, several turns are faster than one: with less shared memory more workgroups are in flight, and the
// barriers stop compilers from loading all twiddles at once.
const uint LOG_BANKS = 5;
const uint PLANE_WORDS = VALUES * (INVOCATIONS + (1u << (LOG_BANKS - 1))) + SPARE_WORDS;
const uint PLANES = IS_SMALL || IS_SMALL_AND_WIDE ? CARRIED_WORDS : (CARRIED_WORDS + 3) / 4;
shared uint planes[PLANES * PLANE_WORDS];

Working values[VALUES];

// A point on its way through shared memory, and the slot from which its replacement comes.
struct Transfer {
  uint words[CARRIED_WORDS];
  uint to_slot, from_slot;
};
Transfer transfers[VALUES];

#define EACH_VALUE(r) [[unroll]] for (uint r = 0; r < VALUES; ++r)

struct Position {
  uint line, t;
};

Position own_position(uint log_run) {
  const uint invocation = gl_LocalInvocationID.x, run = invocation >> log_run;
  return Position((run >> LOG_THREADS << log_run) | low_bits(invocation, log_run),
                  low_bits(run, LOG_THREADS));
}

// Orders all (line, place) as invocations are ordered, for places of `log_places` bits.
uint rank(uint line, uint place, uint log_places, uint log_run) {
  return (((line >> log_run << log_places) + place) << log_run) + low_bits(line, log_run);
}

void exchange_planes(uint first_word) {
  barrier();
  [[unroll]] for (uint plane = 0; plane < PLANES; ++plane) {
    EACH_VALUE(r) planes[plane * PLANE_WORDS + transfers[r].to_slot] = transfers[r].words[first_word + plane];
  }
  barrier();
  [[unroll]] for (uint plane = 0; plane < PLANES; ++plane) {
    EACH_VALUE(r)
    transfers[r].words[first_word + plane] = planes[plane * PLANE_WORDS + transfers[r].from_slot];
  }
}

// Written as a loop, this puts `transfers` in memory on either AMD's or NVIDIA's compiler.
void exchange(uint word_count) {
  exchange_planes(0);
  if (word_count > PLANES) exchange_planes(PLANES);
  if (word_count > 2 * PLANES) exchange_planes(2 * PLANES);
  if (word_count > 3 * PLANES) exchange_planes(3 * PLANES);
}

// Transforms `values` along the top `log_radix` bits of their index.
void transform_registers(uint log_radix, uint root_power) {
  const uint log_stride = LOG_VALUES - log_radix;
  [[unroll]] for (uint level = 0; level < MAX_LOG_RADIX; ++level) {
    EACH_VALUE(r) {
      const uint span = VALUES >> (level + 1);
      if (level >= log_radix || (r & span) != 0) continue;
      const uint exponent = (r & (span - 1)) >> log_stride << (MAX_LOG_RADIX - log_radix + level);
      butterfly(values[r], values[r | span], exponent);
    }
  }
  Working scrambled[VALUES];
  EACH_VALUE(r) scrambled[r] = values[r];
  EACH_VALUE(r) {
    const uint frequency = low_bits(root_power * (r >> log_stride), log_radix);
    values[r] = scrambled[(reverse_bits(frequency, log_radix) << log_stride) | low_bits(r, log_stride)];
  }
}

Twiddle find_twiddle(Buffer twiddles, uint done, uint f) {
  const uint t = own_position(done == 0 ? LOG_RUN_IN : LOG_RUN_OUT).t;
  return load_twiddle(twiddles, 2 * SIZE, uint64_t(t >> done) + (SIZE >> done) + f * (THREADS >> done));
}

Twiddle early_twiddles[IS_SMALL ? DEALS + 1 : 1][VALUES];

Twiddle next_twiddle;

void load_early_twiddles(Buffer twiddles) {
  if (IS_SMALL_AND_WIDE && DEALS > 0) next_twiddle = find_twiddle(twiddles, 0, 1);
  if (!IS_SMALL) return;
  [[unroll]] for (uint round = 0; round < DEALS; ++round) {
    EACH_VALUE(f) early_twiddles[round][f] = find_twiddle(twiddles, round * LOG_VALUES, f);
  }
}

// After `done` levels a point's number is (j, k): `done` bits k of frequency, below what is left of j. A
// round turns the top bits of j into the frequency f, and makes the number (j, f, k). Each invocation writes
// a column of slots, a row for each f; the rows are padded so that their readers use different banks.
void deal(uint round, Buffer twiddles) {
  const uint done = round * LOG_VALUES;
  const uint log_run = done == 0 ? LOG_RUN_IN : LOG_RUN_OUT;
  const uint log_padding =
      log_run > LOG_RUN_OUT
          ? LOG_BANKS - min(min(LOG_VALUES, LOG_THREADS), LOG_BANKS - min(LOG_RUN_OUT, LOG_BANKS))
          : max(log_run + done + LOG_VALUES, min(LOG_BANKS, log_run + LOG_THREADS)) - LOG_VALUES;
  const uint row_words = INVOCATIONS + (log_padding < LOG_BANKS ? 1u << log_padding : 0);
  const Position reader = own_position(LOG_RUN_OUT);

#define SLOT(line, point)                              \
  (low_bits((point) >> done, LOG_VALUES) * row_words + \
   rank(line, ((point) >> (done + LOG_VALUES) << done) | low_bits(point, done), LOG_THREADS, log_run))

  EACH_VALUE(f) {
    const Twiddle w = IS_SMALL            ? early_twiddles[round][f]
                      : IS_SMALL_AND_WIDE ? next_twiddle
                                          : find_twiddle(twiddles, done, f);
    transfers[f] =
        Transfer(f == 0 ? settle(values[0]) : twiddle(values[f], w), f * row_words + gl_LocalInvocationID.x,
                 SLOT(reader.line, reader.t) + SLOT(0, f * THREADS));
  }
  if (IS_SMALL_AND_WIDE) next_twiddle = find_twiddle(twiddles, min(done + 1, DEALS - 1), 1);
  exchange(CARRIED_WORDS);
  EACH_VALUE(r) values[r] = resume(transfers[r].words);
}

// A small tile must have loaded its twiddles. Unless `main` itself calls this function, NVIDIA's driver 580
// may keep the loop in spite of the hint, which slows short rounds by a tenth or more.
void transform_rounds(Buffer twiddles, uint root_power) {
#if ELEMENT_BYTES == 32
  // One round is a thousand instructions, so copies of it would overflow the instruction cache.
  [[dont_unroll]]
#else
  [[unroll]]
#endif
  for (uint round = 0; round < DEALS; ++round) {
    transform_registers(LOG_VALUES, root_power);
    deal(round, twiddles);
  }
  transform_registers(LOG_SIZE - DEALS * LOG_VALUES, root_power);
}

// Transforms `values`, which must be fresh. `twiddles` is the table of engine/kernels/ntt/ntt_tables.cpp for
// SIZE, VALUES and w.
#define transform_tile(twiddles)            \
  {                                         \
    load_early_twiddles(twiddles);          \
    transform_rounds(twiddles, ROOT_POWER); \
  }
