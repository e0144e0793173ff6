// What an NTT needs of a field, beyond field.glsl. Values stay unreduced between these functions.
//
// Bundle, load_bundle, store_bundle
//   An Element. In a variant such as babybear_x4 it is BUNDLE adjacent ones, which share their twiddles.
// Working
//   A value in registers. It is "fresh" when it comes from unpack, scale or resume.
// unpack(x), scale(x, factor)
//   Make a fresh value from a Bundle, which may be lazy. The factor is an Element in Montgomery form.
// scale_quickly(x, factor)
//   Is a faster `scale`, for a kernel that has registers to spare.
// resume(carried)
//   Makes a fresh value from the CARRIED_WORDS words that cross shared memory.
// butterfly(a, b, i)
//   Sets (a, b) to (a + b, (a - b) w^i), where w is the field's own root of order 2^MAX_LOG_RADIX and i is
//   known at compile time. Fresh values have room for the MAX_LOG_RADIX levels of one transform, by
//   decimation in frequency.
// twiddle(x, w), settle(x)
//   Return x w and x, as Carried.
// pack(x), pack_lazily(x)
//   Return a Bundle. That of pack is below P; a "lazy" one may be P or more.
// load_twiddle(table, length, i)
//   Reads entry i of a table that twiddle_table, in engine/kernels/ntt/ntt_tables.hpp, laid out.

#include "field/field.glsl"

#define Carried uint[CARRIED_WORDS]

#ifndef BUNDLE
#define BUNDLE 1
#define Bundle Element
#define ZERO_BUNDLE ZERO
#define load_bundle load_element
#define store_bundle store_element
#endif

layout(buffer_reference, buffer_reference_align = 8) restrict readonly buffer Table64 { uvec2 value; };
layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer Table128 { ivec4 value; };

#if defined(ARITHMETIC_PRIME31)
#include "field/prime31_butterflies.glsl"
#elif defined(ARITHMETIC_GOLDILOCKS)
#include "field/goldilocks_butterflies.glsl"
#elif defined(ARITHMETIC_PRIME256)
#include "field/prime256_butterflies.glsl"
#endif

#ifndef ARITHMETIC_GOLDILOCKS
#define scale_quickly scale
#endif
