// Hashes each row of a matrix, digest = hash(row), with the sponge of hash/sponge.glsl. A dispatch absorbs
// one stretch of every row, with the layout and ranges of stretch.glsl. A team (hash/team.glsl) takes one
// row, and each of its first RATE members absorbs one element of a block.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

#include "hash/team.glsl"
#include "merkle/stretch.glsl"

// Where the block has no element for this member, it reads the nearest one of the row.
Datum read_element(uint64_t row, uint block) {
  const uint place = min(BLOCK_LENGTH * block + min(MEMBER, RATE - 1), max(args.elements, 1) - 1);
  const uint steps = max(place, first_in(0)) - first_in(0);
  const uint gaps = (steps + args.run - args.first_run) / args.run;
  const uint64_t offset = row * args.row_bytes + args.first_offset + DATUM_BYTES * steps + gaps * args.gap;
  return DataMemory(locate(args.matrix, offset)).value;
}

void main() {
  const uint64_t own_row = GROUP_INDEX * TEAMS + TEAM, row = min(own_row, args.rows - 1);
  const uint64_t waiting = STATE_LENGTH * own_row + MEMBER;
  Datum element = read_element(row, 0);
  Word word = args.is_first == 0 && own_row == row ? load_word(args.states, waiting) : ZERO_WORD;
  prepare_team(args.constants);
  [[dont_unroll]] for (uint block = 0; block < args.blocks; ++block) {
    const uint count = count_in(block);
    if (PADS && MEMBER < RATE) word = MEMBER == count ? FILLER : ZERO_WORD;
    if (MEMBER >= first_in(block) && MEMBER < min(count, RATE)) word = to_word(element);
    element = read_element(row, block + 1);  // it arrives during the permutation
    if (is_complete(block)) word = permute_in_team(word, args.constants);
  }
  if (own_row != row) return;
  if (args.is_last == 0) {
    store_word(args.states, waiting, word);
  } else if (MEMBER < DIGEST_LENGTH) {
    store_word(args.target, DIGEST_LENGTH * target_of(row) + MEMBER, from_word(word));
  }
}
