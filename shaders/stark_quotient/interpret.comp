// Runs one stretch of each strand of a constraint program, at every point of the table (table.glsl), and adds
//
//   sum_k weight_k c_k(x),   over the constraints c_k that end in the stretch,
//
// to the strand's DEGREE columns. engine/kernels/stark/schedule.hpp defines the instructions. Values are in
// Montgomery form and the weights are canonical, so their products are canonical. All are below P.
//
// An invocation takes one point of one strand. A whole workgroup runs the same strand, so no branch diverges.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "stark_quotient/table.glsl"

layout(constant_id = 0) const uint DEGREE = 4;
layout(constant_id = 1) const uint SLOTS = 32;

layout(push_constant) uniform Arguments {
  TABLE_HEADER
  Buffer code;  // the bounds of each strand, and then the instructions
  Buffer call;
  uint first_argument;  // this and the next are places in `call`
  uint first_weight;
  uint log_chunks;
  uint strands;
  uint done;   // the instructions of each strand that earlier dispatches ran
  uint count;  // those that this one runs
}
args;

const uint ADD = 0, SUBTRACT = 1, MULTIPLY = 2, ACCUMULATE = 3;
const uint PREVIOUS = 0, SLOT = 1, COLUMN = 2, NEXT_COLUMN = 3, LITERAL = 4, ARGUMENT = 5;

shared Element slots[SLOTS * gl_WorkGroupSize.x];
#define OWN_SLOT(index) slots[(index)*gl_WorkGroupSize.x + gl_LocalInvocationID.x]

uint row, next_row;
Element previous = ZERO;

uvec4 fetch(uint index) { return Memory128(locate(args.code, 16 * uint64_t(index))).value; }

Element read(uint location, uint index) {
  if (location == PREVIOUS) return previous;
  if (location == SLOT) return OWN_SLOT(index);
  if (location <= NEXT_COLUMN) return LOAD_CELL(index, location == COLUMN ? row : next_row);
  return location == LITERAL ? index : load_element(args.call, args.first_argument + index);
}

void main() {
  const uint group = uint(GROUP_INDEX), strand = group % args.strands;
  row = group / args.strands * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
  if (row >> args.log_points != 0) return;
  const uint next_point =
      low_bits(reverse_bits(row, args.log_points) + (1u << args.log_chunks), args.log_points);
  next_row = reverse_bits(next_point, args.log_points);

  const uint sum_column = args.first_column + strand * DEGREE;
  Element sum[8];
  [[unroll]] for (uint i = 0; i < DEGREE; ++i) sum[i] =
      args.done == 0 ? ZERO : LOAD_CELL(sum_column + i, row);

  const uvec2 bounds = fetch(strand).xy;
  const uint first = bounds.x + args.done, end = min(first + args.count, bounds.y);
  // The next instruction arrives while this one runs.
  uvec4 coming = fetch(min(first, end - 1));
  [[dont_unroll]] for (uint counter = first; counter < end; ++counter) {
    const uvec4 instruction = coming;
    coming = fetch(min(counter + 1, end - 1));
    const uint opcode = instruction.x & 0xff, target_at = instruction.x >> 8 & 0xff;
    const Element left = read(instruction.x >> 16 & 0xff, instruction.z);
    const Element right = read(instruction.x >> 24, instruction.w);
    if (opcode == ACCUMULATE) {
      [[unroll]] for (uint i = 0; i < DEGREE; ++i) sum[i] =
          add(sum[i], multiply(left, load_element(args.call, args.first_weight + right * DEGREE + i)));
      continue;
    }
    previous = opcode == MULTIPLY ? multiply(left, right) : subtract(left, opcode == ADD ? P - right : right);
    if (target_at == SLOT) OWN_SLOT(instruction.y) = previous;
    if (target_at == COLUMN) STORE_CELL(instruction.y, row, previous);
  }
  [[unroll]] for (uint i = 0; i < DEGREE; ++i) STORE_CELL(sum_column + i, row, sum[i]);
}
