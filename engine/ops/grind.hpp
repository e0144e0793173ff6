// Proof of work: from a transcript to a search, and the check of one witness.
#pragma once

#include <optional>

#include "engine/math/transcript.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

// Searches start <= w < min(start + count, p). Throws where `bits` is past 30, or the range is empty.
GrindSpec grind_spec(const Transcript& transcript, uint64_t bits, uint64_t start = 0,
                     std::optional<uint64_t> count = {});

// Tries every one of the first `candidates`, at most p. Its witness comes early, so it is quick to verify.
GrindSpec grind_benchmark(const Transcript& transcript, uint64_t candidates);

// Whether `witness` passes, whatever the spec's range. Computed on the CPU.
bool is_witness(const GrindSpec& spec, uint64_t witness);

}  // namespace zkgpu
