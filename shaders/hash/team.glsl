// A permutation by a team of STATE_LENGTH invocations, each of which holds one word of the state. That is
// several times the work of `permute`, but it ends sooner where there are too few states to fill the device.
//
// Words pass through shared memory, so all invocations of a workgroup make the same calls. A team without a
// task works on any words below P.
//
// The table holds the matrix by rows, as 32-bit integers, and then rows of STATE_LENGTH elements in
// Montgomery form. Each design says what those are, and gives permute_in_team(word, table).

#include "field/totals.glsl"

#define TEAMS (gl_WorkGroupSize.x / STATE_LENGTH)
#define TEAM (gl_LocalInvocationID.x / STATE_LENGTH)
#define MEMBER (gl_LocalInvocationID.x % STATE_LENGTH)

// Members exchange words through the board, whose halves are used alternately. One barrier per exchange is
// enough, since all have read one half before they pass the barrier for the other.
shared Word board[2][gl_WorkGroupSize.x];
uint half_in_use = 0;

void post(Word word) {
  half_in_use ^= 1;
  board[half_in_use][gl_LocalInvocationID.x] = word;
  barrier();
}

Word posted(uint team, uint member) { return board[half_in_use][STATE_LENGTH * team + member]; }

uint matrix_row[STATE_LENGTH];

// The whole workgroup must call prepare_team before anything else.
void prepare_team(Buffer table) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; i += 4) {
    const uvec4 quad = load_constants(table, 4 * (STATE_LENGTH * MEMBER + i));
    [[unroll]] for (int j = 0; j < 4; ++j) matrix_row[i + j] = quad[j];
  }
  prepare_permutation();
}

layout(buffer_reference, buffer_reference_align = ELEMENT_BYTES) restrict readonly buffer TableEntry {
  Element value;
};

Element table_entry(Buffer table, uint row, uint member) {
  const uint64_t place = uint64_t(STATE_LENGTH * row) + member;
  return TableEntry(locate(table, 4 * STATE_LENGTH * STATE_LENGTH + ELEMENT_BYTES * place)).value;
}

// Returns this member's word of the matrix's product with the team's words, plus a constant. Two totals halve
// the chain of dependent products.
Element mix_words(Word word, Element constant) {
  post(word);
  Total totals[2] = Total[2](total_of(constant), total_of(ZERO));
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    totals[i % 2] += total_of(posted(TEAM, i)) * matrix_row[i];
  }
  return reduce_total(totals[0] + totals[1]);
}

#ifdef DESIGN_tip5
#include "hash/tip5_team.glsl"
#else
#include "hash/poseidon2_team.glsl"
#endif
