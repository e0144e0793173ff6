// The arguments of a kernel that absorbs a stretch (consecutive elements) of every row of a matrix. Between
// stretches a row's sponge state is kept in `states`, and after the last its digest goes to `target`. Where
// the rows of several matrices are hashed as one, a stretch may start and end inside a block.
//
// A row lies in runs of `run` adjacent elements, with `gap` bytes between them. The matrix and the digests
// are canonical; `states` holds words in the permutation's working form.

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

// This matrix supplies the elements first_in(block) <= i < count_in(block) of a block.
uint first_in(uint block) { return JOINS && block == 0 ? args.skipped : 0; }
uint count_in(uint block) { return args.elements - BLOCK_LENGTH * block; }

// A block that the next matrix will continue is not yet permuted.
bool is_complete(uint block) { return !JOINS || count_in(block) >= BLOCK_LENGTH || args.is_last != 0; }

uint64_t target_of(uint64_t row) {
  return args.target_first + digest_place(row, args.log_leaves, args.log_rows_per_leaf);
}
