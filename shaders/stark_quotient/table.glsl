// The table over which a quotient is computed. It is stored by columns, each of 2^log_points elements below
// P, in bit-reversed order. The strands' sums are canonical, and all other columns are in Montgomery form.
#include "field/field.glsl"

// This opens the push constants of each stage, which names the first column that it writes or adds up.
#define TABLE_HEADER            \
  DISPATCH_HEADER Buffer table; \
  uint log_points;              \
  uint first_column;

#define TABLE_INDEX(column, row) index_of(uint64_t(column) << args.log_points | (row))
#define LOAD_CELL(column, row) load_element(args.table, TABLE_INDEX(column, row))
#define STORE_CELL(column, row, x) store_element(args.table, TABLE_INDEX(column, row), x)
