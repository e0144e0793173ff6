// --expect with a whole Merkle tree, as --tree writes one.
#pragma once

#include "cli/steps/commitment_step.hpp"

namespace zkgpu::cli {

// The step has its digests, and `expected` has as many elements. Names the lowest node that differs, if any.
std::optional<std::string> first_difference_in_tree(const CommitmentStep& step, const Matrix& expected);

// Returns a sentence on how to find the cause of a wrong root or cap.
std::string wrong_root_advice(const CommitmentStep& step);

}  // namespace zkgpu::cli
