// What the readers refuse. Each limit is far above what users bring, and keeps a hostile file cheap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace zkgpu::io::limits {

// Characters of one number. A 256-bit element takes 78.
inline constexpr size_t number_length = 10'000;

// A list is at most rows of entries of elements.
inline constexpr size_t list_depth = 3;

// A line of a batch is a path, or a request that may hold a witness.
inline constexpr size_t path_bytes = 4095, request_bytes = size_t{1} << 30;

inline constexpr size_t npy_header_bytes = size_t{1} << 16;

// A document is parsed into a tree, so each kind has a limit on its text and one on its values.
struct Document {
  std::string_view kind;
  uint64_t bytes;
  uint64_t values;
  std::string_view remedy = "is it the right file?";
};

inline constexpr size_t document_depth = 16;
inline constexpr Document document{"a document", 1 << 28, 1 << 24};
inline constexpr Document circuit{"a circuit as JSON", 1 << 28, 1 << 24,
                                  "give its binary .r1cs file instead"};
inline constexpr Document verification_key{"a verification key", 1 << 26, 1 << 20, "give the .zkey instead"};
inline constexpr Document request{"a request, apart from its wtns", 1 << 20, 1 << 16, "shorten its id"};
// A Groth16 proof and its public values come from strangers. A real proof has about 1 KB.
inline constexpr Document proof{"a Groth16 proof", 1 << 20, 1 << 16};
constexpr Document public_values(uint64_t count) {
  return {"this key's public values", std::min(proof.bytes + 128 * count, document.bytes),
          proof.values + count};
}
// A file may hold a proof with its public values. The usual limit leaves room for thousands of them.
constexpr Document proof_beside(uint64_t count) {
  return count <= 4096 ? proof
                       : Document{proof.kind, public_values(count).bytes, public_values(count).values};
}

// This holds for a whole transcript: a few bytes ask for them, and they cost permutations.
inline constexpr uint64_t transcript_samples = uint64_t{1} << 20;

inline constexpr size_t job_bytes = size_t{1} << 20;
inline constexpr size_t job_steps = 4096, job_depth = 16, job_aliases = 16384;
// This bounds a job with its aliases written out, and also its steps' options with their defaults.
inline constexpr size_t job_expanded_bytes = size_t{4} << 20;

// The other counts of a circom file are held to the bytes that they describe.
inline constexpr uint32_t circom_sections = 1024;

}  // namespace zkgpu::io::limits
