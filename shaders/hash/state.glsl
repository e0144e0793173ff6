// A state, a block of data, and the table of constants. Where lengths are specialisation constants, arrays
// have room for the longest.

// Where a word is itself an array, the outer length comes first.
#if WORD_BYTES == 32
#define WORDS(count) uint[count][8]
#else
#define WORDS(count) Word[count]
#endif

#define State WORDS(STATE_ROOM)

#if DATUM_BYTES == 8
#define Datum uint64_t
#define DataMemory Memory64
#else
#define Datum uint
#define DataMemory Memory32
#endif

// A block holds canonical elements of the data field.
#define Block Datum[BLOCK_ROOM]
const int BLOCK_LENGTH = RATE * PACKING;

State load_state(Buffer states, uint64_t index) {
  State state;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] = load_word(states, STATE_LENGTH * index + i);
  return state;
}

void store_state(Buffer states, uint64_t index, State state) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) store_word(states, STATE_LENGTH * index + i, state[i]);
}

layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer Constants { uvec4 value; };

uvec4 load_constants(Buffer table, uint64_t offset) { return Constants(locate(table, offset)).value; }
