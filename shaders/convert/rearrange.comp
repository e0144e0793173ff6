// Copies a matrix to another layout, or bit-reverses the order of its rows, or both, and may scale it:
//
//   target(row, column) = source(reverses ? bit_reverse(row) : row, column) * (SCALES ? factor / R : 1)
//
// Each side is [row][column][coefficient] or [column][row][coefficient]. Without scaling, any bits are copied
// unchanged. With it, the factor and the target are below P.
//
// A workgroup moves one tile through shared memory: a box of rows, columns and coefficients whose sides are
// powers of two. It walks the box in the source's order to read and in the target's to write, so that both
// touch runs of adjacent elements. Under reversal a tile's rows are those that share their middle bits.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

layout(constant_id = 0) const uint BATCH = 1;  // the elements that one invocation moves
layout(constant_id = 1) const bool SCALES = false;

// How the source or the target lies in memory.
struct Side {
  Buffer base;
  uint by_columns;
  uint low_row_bits;  // a tile's rows come in runs of 2^low_row_bits
};

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Side source;
  Side target;
  Buffer factor;
  uint64_t rows;
  uint64_t columns;
  uint64_t degree;
  uint row_bits;  // this and the next two are log2 of the tile's sides
  uint column_bits;
  uint coefficient_bits;
  uint column_tiles;
  uint coefficient_tiles;
  uint reverses;
  uint middle_bits;  // of a row's index, under reversal
}
args;

// A gap after every 32 elements spreads a tile's columns over the banks.
const uint TILE_ELEMENTS = BATCH * gl_WorkGroupSize.x;
shared Element tile[TILE_ELEMENTS + TILE_ELEMENTS / 32];
uint slot_of(uint step) { return step + step / 32; }

// A place is a row, a column and a coefficient within the tile. `step` counts places in a side's order.
uvec3 place_at(Side side, uint step) {
  const uint entry = step >> args.coefficient_bits, coefficient = low_bits(step, args.coefficient_bits);
  if (side.by_columns != 0) return uvec3(low_bits(entry, args.row_bits), entry >> args.row_bits, coefficient);
  return uvec3(entry >> args.column_bits, low_bits(entry, args.column_bits), coefficient);
}

uint step_at(Side side, uvec3 place) {
  const uint entry =
      side.by_columns != 0 ? place.y << args.row_bits | place.x : place.x << args.column_bits | place.y;
  return entry << args.coefficient_bits | place.z;
}

// Returns whether a place of the tile at `corner` lies within the matrix, and sets its index in the matrix.
bool find(Side side, uvec3 corner, uvec3 place, out uint64_t index) {
  const uint64_t run = uint64_t(place.x >> side.low_row_bits) << args.middle_bits | corner.x;
  const uint64_t row = run << side.low_row_bits | low_bits(place.x, side.low_row_bits);
  const uint64_t column = uint64_t(corner.y) << args.column_bits | place.y;
  const uint64_t coefficient = uint64_t(corner.z) << args.coefficient_bits | place.z;
  const uint64_t entry = side.by_columns != 0 ? column * args.rows + row : row * args.columns + column;
  index = entry * args.degree + coefficient;
  return row < args.rows && column < args.columns && coefficient < args.degree;
}

void main() {
  const uint group = uint(GROUP_INDEX), entry_tile = group / args.coefficient_tiles;
  uvec3 corner =
      uvec3(entry_tile / args.column_tiles, entry_tile % args.column_tiles, group % args.coefficient_tiles);
  const uint steps = 1u << (args.row_bits + args.column_bits + args.coefficient_bits);

  [[unroll]] for (uint k = 0; k < BATCH; ++k) {
    const uint step = k * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    uint64_t index;
    const bool inside = find(args.source, corner, place_at(args.source, step), index) && step < steps;
    // The load has no branch around it, so that all of an invocation's loads are in flight at once.
    tile[slot_of(step)] = load_element(args.source.base, inside ? index : 0);
  }
  barrier();

  if (args.reverses != 0) corner.x = reverse_bits(corner.x, args.middle_bits);
  for (uint step = gl_LocalInvocationID.x; step < steps; step += gl_WorkGroupSize.x) {
    uvec3 place = place_at(args.target, step);
    uint64_t index;
    if (!find(args.target, corner, place, index)) continue;
    if (args.reverses != 0) place.x = reverse_bits(place.x, args.row_bits);
    Element x = tile[slot_of(step_at(args.source, place))];
    if (SCALES) x = multiply(x, load_element(args.factor, 0));
    store_element(args.target.base, index, x);
  }
}
