// The search for a proof of work.
#pragma once

#include "engine/math/transcript.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

inline constexpr unsigned most_work_bits = 30;

// Finds the least w in [start, end) that passes: once the transcript has observed w, the low `bits` bits of
// its next sample are zero. It has no operands.
struct GrindSpec {
  Hash hash{};
  WitnessPlace place;
  unsigned bits = 0;
  uint64_t start = 0;
  uint64_t end = 1;
  bool exhaustive = false;  // its timing goes on past a witness, and so covers every candidate

  // Every member except the hash is an argument.
  [[nodiscard]] GrindSpec without_arguments() const {
    return {hash, {std::vector<Element>(place.state.size())}};
  }
  friend bool operator==(const GrindSpec&, const GrindSpec&) = default;
};

std::nullopt_t shape_of(const GrindSpec& spec, Operands operands);
SplitRule<GrindSpec> split_rule(const GrindSpec& spec, Operands operands);

// Searches start <= w < min(start + count, p). Throws where `bits` is past the limit, or the range is empty.
GrindSpec grind_spec(const Transcript& transcript, uint64_t bits, uint64_t start = 0,
                     std::optional<uint64_t> count = {});

// Tries every one of the first `candidates`, at most p. Its witness comes early, so it is quick to verify.
GrindSpec grind_benchmark(const Transcript& transcript, uint64_t candidates);

// Whether `witness` passes, whatever the spec's range. This runs on the CPU.
bool is_witness(const GrindSpec& spec, uint64_t witness);

}  // namespace zkgpu
