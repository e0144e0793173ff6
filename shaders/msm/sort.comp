// One level of a counting sort, by the key bucket >> shift. It runs twice: first it counts each key's
// entries, and then, with the counts turned into cursors, it moves them.
//
// Memory is slow at lone writes and at atomic additions, above all to one address. So a group sorts a tile by
// itself, asks once for each key's room, and writes neighbours together. Its table has a slot for key mod
// SLOTS. A tile holds few keys, since the digits come lane by lane and the second level follows the first.
// Where two keys do want one slot, the loser's entries go to memory one by one.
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
const uint NO_BUCKET = ZERO_DIGIT / 2;

shared uint slot_keys[SLOTS], slot_counts[SLOTS], slot_offsets[SLOTS], staged_count;
shared Entry staged[STAGED];

Entry entry_at(uint index, uint end) {
  if (index >= end) return Entry(0, NO_BUCKET);
  if (!READS_DIGITS) return load_entry(args.source, index);
  const uint digit = WORD(args.source, index);
  return Entry(2 * (index % args.rows) + digit % 2, digit / 2);
}

void main() {
  const uint self = gl_LocalInvocationID.x, invocations = gl_WorkGroupSize.x;
  const uint first = uint(GROUP_INDEX) * invocations * EACH;
  const uint end = READS_DIGITS ? args.digits : WORD(args.source_counters, args.source_keys);
  if (first >= end) return;

  Entry entries[EACH];
  [[unroll]] for (uint i = 0; i < EACH; ++i) entries[i] = entry_at(first + i * invocations + self, end);
  for (uint slot = self; slot < SLOTS; slot += invocations) slot_counts[slot] = 0;
  if (self == 0) staged_count = 0;
  [[unroll]] for (uint i = 0; i < EACH; ++i) {
    const uint key = entries[i].bucket >> args.shift;
    if (entries[i].bucket != NO_BUCKET) atomicExchange(slot_keys[key % SLOTS], key);
  }
  barrier();

  uint ranks[EACH];
  [[unroll]] for (uint i = 0; i < EACH; ++i) {
    if (entries[i].bucket != NO_BUCKET) {
      const uint key = entries[i].bucket >> args.shift;
      if (slot_keys[key % SLOTS] == key) {
        ranks[i] = atomicAdd(slot_counts[key % SLOTS], 1);
      } else {
        const uint place = atomicAdd(WORD(args.counters, key), 1);
        if (MOVES) store_entry(args.target, place, entries[i]);
        entries[i].bucket = NO_BUCKET;
      }
    }
  }
  barrier();

  // A slot's count becomes its start in the tile, and its offset leads from there to the list.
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

  [[unroll]] for (uint i = 0; i < EACH; ++i) {
    if (entries[i].bucket != NO_BUCKET)
      staged[slot_counts[(entries[i].bucket >> args.shift) % SLOTS] + ranks[i]] = entries[i];
  }
  barrier();
  for (uint i = self; i < staged_count; i += invocations)
    store_entry(args.target, slot_offsets[(staged[i].bucket >> args.shift) % SLOTS] + i, staged[i]);
}
