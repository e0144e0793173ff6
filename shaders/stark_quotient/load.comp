// Copies a canonical matrix, in either layout, into columns of the table (table.glsl):
//
//   table[first_column + c][r] = source(r >> row_shift, c) R,   for each base column c
//
// A periodic column has fewer rows than the table. In bit-reversed order each of them repeats 2^row_shift
// times.
//
// A workgroup moves a square tile through shared memory, so that it reads and writes runs of adjacent
// elements.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "stark_quotient/table.glsl"

layout(constant_id = 0) const bool BY_COLUMNS = false;

layout(push_constant) uniform Arguments {
  TABLE_HEADER
  Buffer source;
  uint64_t row_stride;
  uint64_t column_stride;
  uint degree;  // of the source's entries
  uint row_length;
  uint column_tiles;
  uint row_shift;
}
args;

const uint SIDE = 32, LINES_AT_ONCE = 4;  // a workgroup has SIDE * LINES_AT_ONCE invocations
shared Element tile[SIDE][SIDE + 1];      // by column, then row

void main() {
  const uint first_row = uint(GROUP_INDEX / args.column_tiles) * SIDE;
  const uint first_place = uint(GROUP_INDEX % args.column_tiles) * SIDE;
  const uint along = gl_LocalInvocationID.x % SIDE, first_line = gl_LocalInvocationID.x / SIDE;
  const uint last_row = (1u << args.log_points) - 1;

  [[unroll]] for (uint k = 0; k < SIDE; k += LINES_AT_ONCE) {
    const uint tile_row = BY_COLUMNS ? along : first_line + k,
               tile_place = BY_COLUMNS ? first_line + k : along;
    // Outside the matrix this reads its edge, so that no load needs a branch.
    const uint row = min(first_row + tile_row, last_row),
               place = min(first_place + tile_place, args.row_length - 1);
    const uint64_t in_row =
        BY_COLUMNS ? place / args.degree * args.column_stride + place % args.degree : place;
    tile[tile_place][tile_row] =
        load_element(args.source, (row >> args.row_shift) * args.row_stride + in_row);
  }
  barrier();
  [[unroll]] for (uint k = 0; k < SIDE; k += LINES_AT_ONCE) {
    const uint row = first_row + along, place = first_place + first_line + k;
    if (row <= last_row && place < args.row_length)
      STORE_CELL(args.first_column + place, row, multiply(tile[first_line + k][along], MONTGOMERY_R));
  }
}
