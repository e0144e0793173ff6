// Makes leaves from rows that are already digests, in either layout:
//
//   target[digest_place(row)] = the row, padded with zeros to digest_words
//
// Words of any value are copied unchanged. An invocation takes one row; sizes are in 32-bit words.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "merkle/leaves.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer matrix;
  Buffer target;
  uint64_t rows;
  uint64_t row_stride;
  uint64_t column_stride;
  uint entry_words;
  uint row_words;
  uint digest_words;
  uint log_leaves;
  uint log_rows_per_leaf;
}
args;

void main() {
  const uint64_t row = INVOCATION_INDEX;
  if (row >= args.rows) return;
  const uint64_t first = args.digest_words * digest_place(row, args.log_leaves, args.log_rows_per_leaf);
  for (uint i = 0; i < args.digest_words; ++i) {
    const uint64_t from =
        row * args.row_stride + i / args.entry_words * args.column_stride + i % args.entry_words;
    const uint word = i < args.row_words ? Memory32(locate(args.matrix, 4 * from)).value : 0;
    Memory32(locate(args.target, 4 * (first + i))).value = word;
  }
}
