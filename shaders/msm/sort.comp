// Step 2 of the bucket method (engine/kernels/msm/bucket_method.cpp) is a counting sort in two levels. This
// is one level, which groups the entries of entries.glsl by key = bucket >> shift. The first level reads
// digits, and drops the zeros. Each level runs twice, with ranges.comp in between:
//
//   to count:   counters[key] += 1
//   to move:    target[counters[key]++] = entry
//
// Scattered writes to device memory are slow, and so are atomic additions, above all to one address. So a
// workgroup sorts a tile in shared memory, reserves room once for each key, and writes adjacent entries
// together. It counts a key in slot key mod SLOTS. A tile holds few keys, since the digits are ordered by
// bucket set and the second level reads the first level's output. Where two keys do collide in a slot, the
// entries of the key that lost it go to memory one by one.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "msm/entries.glsl"

layout(constant_id = 0) const bool READS_DIGITS = false;
layout(constant_id = 1) const bool MOVES = false;
layout(constant_id = 2) const uint SLOTS = 1;
layout(constant_id = 3) const uint STAGED = 1;  // the entries of a tile, if it moves them

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source;
  Buffer source_counters;  // the first level's, which end in the length of its list
  Buffer counters;
  Buffer target;
  uint source_keys;
  uint digits;
  uint rows;
  uint shift;
}
args;

const uint EACH = 8;
const uint NO_BUCKET = ZERO_DIGIT / 2, NO_RANK = ~0u;

shared uint slot_keys[SLOTS], slot_counts[SLOTS], slot_offsets[SLOTS], staged_count;
shared uint staged[STAGED];

#define EACH_ENTRY(i) [[unroll]] for (uint i = 0; i < EACH; ++i)

// The two words of an entry are read separately and staged one after the other, which halves the shared
// memory.
uint bucket_at(uint index) {
  return READS_DIGITS ? WORD(args.source, index) / 2 : WORD(args.source, 2 * index + 1);
}

// `row` is used only when reading digits, which do not store their row.
uint signed_row_at(uint index, uint row) {
  return READS_DIGITS ? 2 * row + WORD(args.source, index) % 2 : WORD(args.source, 2 * index);
}

uint slot_of(uint bucket) { return (bucket >> args.shift) % SLOTS; }

void place_alone(uint index) {
  const uint bucket = bucket_at(index), place = atomicAdd(WORD(args.counters, bucket >> args.shift), 1);
  if (MOVES) store_entry(args.target, place, Entry(signed_row_at(index, index % args.rows), bucket));
}

void main() {
  const uint self = gl_LocalInvocationID.x, invocations = gl_WorkGroupSize.x;
  const uint first = uint(GROUP_INDEX) * invocations * EACH, own = first + self;
  const uint end = READS_DIGITS ? args.digits : WORD(args.source_counters, args.source_keys);
  if (first >= end) return;

  uint buckets[EACH];
  EACH_ENTRY(i) buckets[i] = own + i * invocations < end ? bucket_at(own + i * invocations) : NO_BUCKET;
  for (uint slot = self; slot < SLOTS; slot += invocations) slot_counts[slot] = 0;
  if (self == 0) staged_count = 0;
  EACH_ENTRY(i) {
    if (buckets[i] != NO_BUCKET) atomicExchange(slot_keys[slot_of(buckets[i])], buckets[i] >> args.shift);
  }
  barrier();

  uint ranks[EACH], losers = 0;
  EACH_ENTRY(i) {
    const bool has_slot = slot_keys[slot_of(buckets[i])] == buckets[i] >> args.shift;
    ranks[i] = NO_RANK;
    if (buckets[i] != NO_BUCKET && has_slot) ranks[i] = atomicAdd(slot_counts[slot_of(buckets[i])], 1);
    if (buckets[i] != NO_BUCKET && !has_slot) losers |= 1u << i;
  }
  [[dont_unroll]] for (; losers != 0; losers &= losers - 1) place_alone(own + findLSB(losers) * invocations);
  barrier();

  // Each slot's count is replaced by its start in the tile. Adding its offset turns an index in the tile into
  // an index in the list.
  for (uint slot = self; slot < SLOTS; slot += invocations) {
    const uint count = slot_counts[slot];
    if (count == 0) continue;
    const uint place = atomicAdd(WORD(args.counters, slot_keys[slot]), count);
    if (MOVES) {
      slot_counts[slot] = atomicAdd(staged_count, count);
      slot_offsets[slot] = place - slot_counts[slot];
    }
  }
  if (!MOVES) return;
  barrier();

  EACH_ENTRY(i) {
    if (ranks[i] != NO_RANK) {
      ranks[i] += slot_counts[slot_of(buckets[i])];
      staged[ranks[i]] = buckets[i];
    }
  }
  barrier();
  EACH_ENTRY(i) buckets[i] = staged[self + i * invocations];
  barrier();
  const uint step = invocations % args.rows;
  uint row = own % args.rows;
  EACH_ENTRY(i) {
    if (ranks[i] != NO_RANK) staged[ranks[i]] = signed_row_at(own + i * invocations, row);
    row = min(row + step, row + step - args.rows);
  }
  barrier();
  EACH_ENTRY(i) {
    const uint rank = self + i * invocations;
    if (rank < staged_count)
      store_entry(args.target, slot_offsets[slot_of(buckets[i])] + rank, Entry(staged[rank], buckets[i]));
  }
}
