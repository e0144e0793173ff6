// What a transform needs of a field, beyond field.glsl. Values stay unreduced between these steps:
//
//   Working                       a value in registers. It is "fresh" when it comes from one of the next
//   three unpack(x), scale(x, factor)   fresh values from an Element, which may be lazy resume(carried) a
//   fresh value from CARRIED_WORDS words, as they cross shared memory butterfly(a, b, i)            (a, b) <-
//   (a + b, (a - b) w^i), where w is the field's own root of order
//                                 2^MAX_LOG_RADIX and i is known at compile time. Fresh values have room for
//                                 the MAX_LOG_RADIX levels of one transform, by decimation in frequency
//   twiddle(x, w), settle(x)      x w and x, as Carried
//   pack(x), pack_lazily(x)       an Element; a lazy one may be P or more
//   load_twiddle(table, length, i)  entry i of a table that engine/kernels/ntt_tables.cpp laid out

#include "field/field.glsl"

#define Carried uint[CARRIED_WORDS]

layout(buffer_reference, buffer_reference_align = 8) restrict readonly buffer Table64 { uvec2 value; };
layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer Table128 { ivec4 value; };

#if ELEMENT_BYTES == 4
#include "field/prime31_butterflies.glsl"
#elif ELEMENT_BYTES == 8
#include "field/goldilocks_butterflies.glsl"
#else
#include "field/prime256_butterflies.glsl"
#endif
