// Hashes each row of a matrix, digest = hash(row), with the sponge of hash/sponge.glsl. A dispatch absorbs
// one stretch of every row, with the layout and ranges of stretch.glsl. An invocation takes one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

#include "hash/digest.glsl"
#include "hash/sponge.glsl"
#include "merkle/stretch.glsl"

// LONG_RUNS may be false only where every run is one element.
layout(constant_id = 8) const bool LONG_RUNS = true;

struct Cursor {
  uint64_t offset;
  uint left_in_run;
};

// The cursor stops on the row's last element, so that every load is in bounds and none needs a branch.
Block read_block(inout Cursor cursor, uint first, uint count) {
  Block block;
  [[unroll]] for (int i = 0; i < BLOCK_LENGTH; ++i) {
    block[i] = DataMemory(locate(args.matrix, cursor.offset)).value;
    const bool run_ends = !LONG_RUNS || cursor.left_in_run == 1;
    const uint64_t step = (run_ends ? args.gap : 0) + DATUM_BYTES;
    cursor.offset += i >= first && i + 1 < count ? step : 0;
    if (i >= first) cursor.left_in_run = run_ends ? args.run : cursor.left_in_run - 1;
  }
  return block;
}

void main() {
  prepare_permutation();
  const uint64_t row = INVOCATION_INDEX;
  if (row >= args.rows) return;
  State state;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = ZERO_WORD;
  if (args.is_first == 0) state = load_state(args.states, row);
  Cursor cursor = Cursor(row * args.row_bytes + args.first_offset, args.first_run);
  [[dont_unroll]] for (uint block = 0; block < args.blocks; ++block) {
    const uint first = first_in(block), count = count_in(block);
    absorb(state, read_block(cursor, first, count), first, count);
    if (is_complete(block)) permute(state, args.constants);
  }
  if (args.is_last == 0) {
    store_state(args.states, row, state);
  } else {
    store_digest(args.target, target_of(row), state);
  }
}
