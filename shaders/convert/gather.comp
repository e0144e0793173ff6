// Copies the listed rows of a matrix, in either layout, to consecutive rows of the target:
//
//   target[target_first + i * row_words + j] = word j of row list[list_first + i] of the matrix
//
// An invocation copies one 32-bit word of any value. Sizes and strides are in such words.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer matrix;
  Buffer list;  // of 64-bit row numbers
  Buffer target;
  uint64_t list_first;
  uint64_t target_first;
  uint64_t words;
  uint64_t row_words;
  uint64_t entry_words;
  uint64_t row_stride;
  uint64_t column_stride;
}
args;

void main() {
  const uint64_t word = INVOCATION_INDEX, place = word % args.row_words;
  if (word >= args.words) return;
  const uint64_t row = Memory64(locate(args.list, 8 * (args.list_first + word / args.row_words))).value;
  const uint64_t from =
      row * args.row_stride + place / args.entry_words * args.column_stride + place % args.entry_words;
  Memory32(locate(args.target, 4 * (args.target_first + word))).value =
      Memory32(locate(args.matrix, 4 * from)).value;
}
