// Writes layers of a Merkle tree, parent = compress(left, right), with the layout and ranges of tree.glsl.
//
// A team (hash/team.glsl) makes one node of the first new layer. Each further layer leaves half of the teams
// idle, so 2^(levels - 1) is at most the teams in a workgroup.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

#include "hash/team.glsl"
#include "merkle/tree.glsl"

void main() {
  // This member takes word `place` of the left or the right child, or else the filler.
  const uint side = MEMBER / DIGEST_LENGTH, place = MEMBER % DIGEST_LENGTH;
  const uint64_t child = 2 * (GROUP_INDEX * TEAMS + TEAM) + side;
  const Element stored = load_word(args.source, DIGEST_LENGTH * source_of(child) + place);
  prepare_team(args.constants);
  Word word = child < args.nodes ? to_word(stored) : ZERO_WORD;

  uint64_t first = args.target_first, nodes = args.nodes;
  [[dont_unroll]] for (uint level = 0; level < args.levels; ++level) {
    nodes = (nodes + 1) / 2;
    const uint busy = TEAMS >> level;
    const uint64_t node = GROUP_INDEX * busy + TEAM;
    const bool exists = TEAM < busy && node < nodes;
    word = permute_in_team(side < 2 ? word : FILLER, args.constants);
    if (exists && side == 0) store_word(args.target, DIGEST_LENGTH * (first + node) + place, from_word(word));
    first += nodes;
    post(exists ? word : ZERO_WORD);
    word = posted((2 * TEAM + side) % TEAMS, place);
  }
}
