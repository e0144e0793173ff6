// A stretch of every row of a matrix, which a sponge is to absorb. Between stretches a row's state waits in
// `states`, and after the last its digest goes to `target`. Where the rows of several matrices are joined, a
// stretch may start and end inside a block.
//
// A row lies in runs of `run` adjacent elements, with `gap` bytes between them.

#include "merkle/leaves.glsl"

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

// These two count the elements of a block that come before this matrix's, and those up to its end.
uint first_in(uint block) { return JOINS && block == 0 ? args.skipped : 0; }
uint count_in(uint block) { return args.elements - BLOCK_LENGTH * block; }

// A block that another matrix will go on with waits for it.
bool is_complete(uint block) { return !JOINS || count_in(block) >= BLOCK_LENGTH || args.is_last != 0; }

uint64_t target_of(uint64_t row) {
  return args.target_first + digest_place(row, args.log_leaves, args.log_rows_per_leaf);
}
