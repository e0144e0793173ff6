// Multiplies one of a Groth16 proving key's sparse matrices by the witness. For each record of that matrix,
//
//   sums[row] += (coefficient * witness[wire] / 2^261 mod P)
//
// A record is 11 words: matrix, row, wire and a coefficient of any 256 bits. The witness is below P. A sum is
// an integer of 9 words, which starts at zero and which 2^32 terms cannot overflow; rows.comp reduces it. An
// invocation takes one record, and skips it if its row or wire is out of range.
//
// The words of a term are added atomically, each with the carry out of the addition before it. So the records
// may come in any order, and a long row is shared among many invocations.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer records;
  Buffer witness;
  Buffer sums;
  uint64_t count;
  uint64_t rows;
  uint64_t wires;
  uint matrix;
}
args;

uint record_word(uint index) {
  return Memory32(locate(args.records, 4 * (11 * INVOCATION_INDEX + index))).value;
}

void main() {
  if (INVOCATION_INDEX >= args.count || record_word(0) != args.matrix) return;
  const uint row = record_word(1), wire = record_word(2);
  if (row >= args.rows || wire >= args.wires) return;
  Element coefficient;
  [[unroll]] for (int i = 0; i < 8; ++i) coefficient[i] = record_word(3 + i);
  const Element term = multiply(coefficient, load_element(args.witness, wire));

  uint carry = 0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    const uint word = uaddCarry(i < 8 ? term[min(i, 7)] : 0, carry, carry);
    if (word != 0 && atomicAdd(Memory32(locate(args.sums, 36ul * row + 4 * i)).value, word) > ~word)
      carry = 1;
  }
}
