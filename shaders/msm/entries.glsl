// What the shaders of engine/kernels/msm/bucket_method.cpp pass to each other.

// A digit is stored as 2 * bucket, plus 1 if it is negative. A zero digit has no bucket.
const uint ZERO_DIGIT = ~0u;

// The sorted list has one entry for each digit that is not zero.
struct Entry {
  uint signed_row;  // twice the point's row in this pass, plus 1 if it is subtracted
  uint bucket;
};

#define WORD(base, index) Memory32(locate(base, 4 * uint64_t(index))).value

Entry load_entry(Buffer entries, uint index) {
  const uvec2 words = unpackUint2x32(Memory64(locate(entries, 8ul * index)).value);
  return Entry(words.x, words.y);
}

void store_entry(Buffer entries, uint index, Entry entry) {
  Memory64(locate(entries, 8ul * index)).value = packUint2x32(uvec2(entry.signed_row, entry.bucket));
}
