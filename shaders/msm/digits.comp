// Step 1 of the bucket method (engine/kernels/msm/bucket_method.cpp) cuts each scalar into signed digits, one
// for each window of windows.glsl:
//
//   scalar = sum_k d_k 2^(first bit of window k),   -2^(w - 1) < d_k <= 2^(w - 1) in a window of w bits
//
// A scalar is 32 canonical bytes, and the strides count scalars. The digits are stored as [bucket set][row],
// in the encoding of entries.glsl. All digits are zero where the row's point is infinity.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "msm/entries.glsl"
#include "msm/windows.glsl"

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
  Windows windows;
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

  const uint buckets = buckets_per_set(args.windows);
  uint carry = 0;
  for (uint window = 0; window < args.windows.count; ++window) {
    const uint bits = args.windows.bits - (window < args.windows.wide ? 0 : 1);
    const uint value = low_bits(low.x, bits) + carry, bucket_set = column * args.windows.count + window;
    low = low >> bits | uvec4(low.yzw, high.x) << (32 - bits);
    high = high >> bits | uvec4(high.yzw, 0) << (32 - bits);
    carry = value > 1u << (bits - 1) ? 1 : 0;
    const uint magnitude = carry == 1 ? (1u << bits) - value : value;
    WORD(args.digits, bucket_set * args.rows + row) =
        magnitude == 0 ? ZERO_DIGIT : 2 * (bucket_set * buckets + (magnitude & (buckets - 1))) + carry;
  }
}
