// Hashes a stretch of every row of a matrix; an invocation takes one row. Between stretches a row's state
// waits in `states`, and after the last its digest goes to `target`. Where the rows of several matrices are
// joined, a stretch may start and end inside a block.
//
// A row lies in runs of `run` adjacent elements, with `gap` bytes between them.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

#include "hash/digest.glsl"
#include "hash/sponge.glsl"
#include "merkle/leaves.glsl"

// This is false where every run is one element.
layout(constant_id = 8) const bool LONG_RUNS = true;
layout(constant_id = 9) const bool JOINS = true;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer matrix;
  Buffer states;
  Buffer target;
  uint64_t rows;
  uint64_t row_bytes;     // from one row to the next
  uint64_t first_offset;  // of the stretch in row 0
  uint64_t gap;
  uint64_t target_first;
  uint run;
  uint first_run;  // what is left of the run in which the stretch starts
  uint skipped;    // elements of the first block, which earlier matrices gave
  uint elements;   // from the start of that block to the end of this matrix
  uint blocks;
  uint is_first;
  uint is_last;
  uint log_leaves;
  uint log_rows_per_leaf;
}
args;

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
    const uint count = args.elements - BLOCK_LENGTH * block;
    const uint first = JOINS && block == 0 ? args.skipped : 0;
    absorb(state, read_block(cursor, first, count), first, count);
    if (!JOINS || count >= BLOCK_LENGTH || args.is_last != 0) permute(state, args.constants);
  }
  if (args.is_last == 0) {
    store_state(args.states, row, state);
  } else {
    store_digest(args.target, args.target_first + digest_place(row, args.log_leaves, args.log_rows_per_leaf),
                 state);
  }
}
