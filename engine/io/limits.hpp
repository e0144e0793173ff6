// What the readers refuse. Each limit is far above what users bring, and keeps a hostile file cheap.
#pragma once

#include <cstddef>
#include <cstdint>

namespace zkgpu::io::limits {

// Characters of one number. A 256-bit element takes 78.
inline constexpr size_t number_length = 10'000;

// A list is at most rows of entries of elements.
inline constexpr size_t list_depth = 3;

inline constexpr size_t npy_header_bytes = size_t{1} << 16;

// These three bound all documents, which are parsed into a tree.
inline constexpr size_t document_depth = 16;
inline constexpr uint64_t document_bytes = uint64_t{1} << 28;
inline constexpr uint64_t document_values = uint64_t{1} << 24;

// This holds for a whole transcript: a few bytes ask for them, and they cost permutations.
inline constexpr uint64_t transcript_samples = uint64_t{1} << 20;

inline constexpr size_t job_bytes = size_t{1} << 20;
inline constexpr size_t job_steps = 4096, job_depth = 16, job_aliases = 16384;
// This bounds a job with its aliases written out, and also its steps' options with their defaults.
inline constexpr size_t job_expanded_bytes = size_t{4} << 20;

// The other counts of a circom file are held to the bytes that they describe.
inline constexpr uint32_t circom_sections = 1024;

}  // namespace zkgpu::io::limits
