// Turns the terms of sparse sums into tasks (multiples/task.glsl), by two counting sorts at once. See
// engine/kernels/points/sparse_sum.cpp.
//
// The tasks are sorted by their kind, which says what they cost: twice the number of digits, plus 1 if more
// than two of them are not zero. Their targets are sorted by sum, in the form that msm/combine.comp joins. So
// the first term of sum s goes to sums[s], and a later one at place p of that order goes to sums[sum_count +
// p].
//
// Step 0 has an invocation for each term. It writes the term's task to `unsorted`, and counts it in `kinds`
// and in `ends`, which start as zeros. Step 1 has one for each kind and each sum, and gives each its range.
// Step 2 has one for each term, and puts it in its places.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"

#include "field/field.glsl"
#include "msm/entries.glsl"
#include "multiples/recode.glsl"

layout(constant_id = 0) const uint STEP = 0;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer coefficients;
  Buffer numbers;  // of each term's sum
  Buffer unsorted;
  Buffer tasks;
  Buffer kinds;  // the count of each, and then the next place of each
  Buffer entries;
  Buffer starts;
  Buffer ends;  // of each sum, and then the number of terms
  uint terms;
  uint sum_count;
}
args;

const uint KINDS = 2 * (MOST_DIGITS + 1);

// A term whose sum is out of range counts as a zero in sum 0.
uint sum_of(uint term) { return WORD(args.numbers, term) < args.sum_count ? WORD(args.numbers, term) : 0; }

// Until step 2, the word of a task's target holds its kind.
void count(uint term) {
  Element coefficient = ZERO;
  if (WORD(args.numbers, term) < args.sum_count) coefficient = load_element(args.coefficients, term);
  const Recoded recoded = write_task(args.unsorted, term, remainder_by_pi(coefficient), false, term, 0);
  const uint kind = 2 * recoded.digits + uint(recoded.weight > 2);
  TASK_WORD(args.unsorted, term, TARGET_WORD) = kind;
  atomicAdd(WORD(args.kinds, kind), 1);
  atomicAdd(WORD(args.ends, sum_of(term)), 1);
}

// The kinds lie in order, and the sums in any order.
void allot(uint index) {
  if (index < KINDS) {
    uint start = 0;
    [[dont_unroll]] for (uint kind = 0; kind < index; ++kind) start += WORD(args.kinds, kind);
    WORD(args.kinds, KINDS + index) = start;
  }
  if (index < args.sum_count && WORD(args.ends, index) > 0) {
    const uint start = atomicAdd(WORD(args.ends, args.sum_count), WORD(args.ends, index));
    WORD(args.starts, index) = start;
    WORD(args.ends, index) = start;
  }
}

void place(uint term) {
  const uint sum = sum_of(term), entry = atomicAdd(WORD(args.ends, sum), 1);
  const uint task = atomicAdd(WORD(args.kinds, KINDS + TASK_WORD(args.unsorted, term, TARGET_WORD)), 1);
  store_entry(args.entries, entry, Entry(0, sum));
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec4 words = Memory128(locate(args.unsorted, 64ul * term + 16 * i)).value;
    if (i == 3) words.w = entry == WORD(args.starts, sum) ? sum : args.sum_count + entry;
    Memory128(locate(args.tasks, 64ul * task + 16 * i)).value = words;
  }
}

void main() {
  const uint index = uint(INVOCATION_INDEX);
  if (STEP == 0 && index < args.terms) count(index);
  if (STEP == 1) allot(index);
  if (STEP == 2 && index < args.terms) place(index);
}
