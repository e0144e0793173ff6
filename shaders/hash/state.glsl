// What the code of every permutation starts from: its field, its state, and its table of constants.
#include "field/field.glsl"

// Where Element is itself an array, the outer length comes first.
#if ELEMENT_BYTES == 32
#define ELEMENTS(count) uint[count][ELEMENT_WORDS]
#else
#define ELEMENTS(count) Element[count]
#endif

#define State ELEMENTS(STATE_LENGTH)

layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer Constants { uvec4 value; };

uvec4 load_constants(Buffer table, uint64_t offset) { return Constants(locate(table, offset)).value; }
