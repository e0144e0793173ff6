// Writes each scalar as the sum of d_w 2^(w bits) over the windows w, with -B < d_w <= B = 2^(bits - 1). The
// windows hold one bit more than a scalar, so no carry is lost.
//
// Window w of column c is lane c windows + w. Its digits lie together, row after row, and its bucket for d is
// lane B + |d| mod B. A point at infinity gets only zero digits.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "msm/entries.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer scalars;
  Buffer points;
  Buffer digits;

  uint64_t first_scalar;
  uint64_t row_stride;
  uint64_t column_stride;
  uint64_t first_point;
  uint point_bytes;
  uint rows;
  uint columns;
  uint windows;
  uint bits;  // from 2 to 31
}
args;

// Only infinity has y = 0.
bool is_infinity(uint row) {
  const uint64_t end = (args.first_point + row + 1) * args.point_bytes;
  for (uint back = 16; back <= args.point_bytes / 2; back += 16) {
    if (Memory128(locate(args.points, end - back)).value != uvec4(0)) return false;
  }
  return true;
}

void main() {
  const uint row = uint(INVOCATION_INDEX) % args.rows, column = uint(INVOCATION_INDEX) / args.rows;
  if (column >= args.columns) return;
  uvec4 low = uvec4(0), high = uvec4(0);
  if (!is_infinity(row)) {
    const uint64_t scalar =
        locate(args.scalars, 32 * (args.first_scalar + row * args.row_stride + column * args.column_stride));
    low = Memory128(scalar).value;
    high = Memory128(scalar + 16).value;
  }

  const uint buckets = 1u << (args.bits - 1);
  uint carry = 0;
  for (uint window = 0; window < args.windows; ++window) {
    const uint value = low_bits(low.x, args.bits) + carry, lane = column * args.windows + window;
    low = low >> args.bits | uvec4(low.yzw, high.x) << (32 - args.bits);
    high = high >> args.bits | uvec4(high.yzw, 0) << (32 - args.bits);
    carry = value > buckets ? 1 : 0;
    const uint magnitude = carry == 1 ? 2 * buckets - value : value;
    WORD(args.digits, lane * args.rows + row) =
        magnitude == 0 ? ZERO_DIGIT : 2 * (lane * buckets + (magnitude & (buckets - 1))) + carry;
  }
}
