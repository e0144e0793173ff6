// Merkle's tree ("A digital signature based on a conventional encryption function", 1987). A kernel writes
// the next `levels` layers above a layer of `nodes` digests, one after another.
//
//   parent = the first DIGEST_LENGTH words of permute(left, right, FILLER, FILLER, ...)
//
// Digests are canonical, and a missing child is zero. Where `apart` is 0, siblings are adjacent in the
// source. Otherwise all left children come first, and each right child lies `apart` digests after its
// sibling.

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer source;
  Buffer target;
  uint64_t source_first;
  uint64_t target_first;
  uint64_t nodes;
  uint64_t apart;
  uint levels;
}
args;

// Returns where a child's digest lies in the source. For a missing child it is that of the last one.
uint64_t source_of(uint64_t child) {
  const uint64_t read = min(child, args.nodes - 1);
  return args.source_first + (args.apart == 0 ? read : read / 2 + read % 2 * args.apart);
}
