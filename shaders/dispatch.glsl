// What every kernel shares with the host: its place in the grid, and how it addresses memory.

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(local_size_x_id = 100) in;

// A buffer too large for one allocation is split into slabs of 2^SLAB_BITS bytes. SLAB_BITS is 0 where no
// buffer of the dispatch is split.
layout(constant_id = 101) const uint SLAB_BITS = 0;

// Opens each kernel's push constants, whose block is named `args`. The host may run a grid in several parts.
#define DISPATCH_HEADER uint64_t first_group;
#define GROUP_INDEX (args.first_group + gl_WorkGroupID.x)
#define INVOCATION_INDEX (GROUP_INDEX * gl_WorkGroupSize.x + gl_LocalInvocationID.x)

// The address of a buffer's bytes or, with bit 0 set, of the list of its slabs' addresses.
#define Buffer uint64_t

layout(buffer_reference, buffer_reference_align = 4) buffer Memory32 { uint value; };
layout(buffer_reference, buffer_reference_align = 8) buffer Memory64 { uint64_t value; };
layout(buffer_reference, buffer_reference_align = 16) buffer Memory128 { uvec4 value; };
layout(buffer_reference, buffer_reference_align = 8) restrict readonly buffer SlabAddress { uint64_t value; };

// Returns the address of a byte of a buffer. Slabs are multiples of 32 bytes, so an aligned access of up to
// that size lies in one slab.
uint64_t locate(Buffer base, uint64_t offset) {
  if (SLAB_BITS == 0 || (base & 1) == 0) return base + offset;
  const uint64_t slab = SlabAddress(base - 1 + 8 * (offset >> SLAB_BITS)).value;
  return slab + (offset & ((1ul << SLAB_BITS) - 1));
}

// Whether two bytes of a buffer, and so all between them, lie in one allocation.
bool in_one_slab(Buffer base, uint64_t first, uint64_t last) {
  return SLAB_BITS == 0 || (base & 1) == 0 || first >> SLAB_BITS == last >> SLAB_BITS;
}

// Returns the rest of an allocation, from an even offset, as a buffer of its own. Clearing bit 0 changes
// nothing, but shows the compiler that the result has no slabs.
Buffer tail_of(Buffer base, uint64_t offset) {
  return SLAB_BITS == 0 ? base + offset : locate(base, offset) & ~1ul;
}

// Returns the low `bits` bits of x in reverse order, for 0 <= bits <= 32 and x < 2^bits.
uint reverse_bits(uint x, uint bits) { return bitfieldReverse(x) >> ((32 - bits) & 31); }

// Returns x mod 2^bits, for bits < 32.
uint low_bits(uint x, uint bits) { return x & ((1u << bits) - 1); }

// Returns an element's index, unchanged. In a single allocation it fits 32 bits, and saying so halves the
// arithmetic.
uint64_t index_of(uint64_t index) { return SLAB_BITS == 0 ? uint64_t(uint(index)) : index; }
