// Returns the 64-bit product of two signed words. NVIDIA's compiler makes one multiplication of this form.
// Mesa's would make four, so for them engine/kernels/run/extended_products.cpp turns it into imulExtended.
//
// The result is unsigned so that sums of products may wrap, which Metal leaves undefined for signed integers.
// As a function this would take spirv-opt many minutes to inline.
#define wide_product(a, b) uint64_t(int64_t(a) * int64_t(b))

// Returns x / 2^bits, rounded down, for an x in two's complement.
#define shift_signed(x, bits) uint64_t(int64_t(x) >> (bits))
