// Finds the transforms that turn an input into the data that was expected of another.
#pragma once

#include <vector>

#include "engine/ops/ntt.hpp"

namespace zkgpu::cli {

// The expected data is `factor` times this transform of the input.
struct TransformMatch {
  NttSpec spec;
  Layout in_layout;  // these two say how the input's elements and the expected ones are to be read
  Layout out_layout;
  Element factor;
};

// Tries each direction, order and layout, and solves for any root, shift and factor. The expected data has
// as many elements as the result of `ours`. Of several that fit, those with more of `ours` come first.
std::vector<TransformMatch> matching_transforms(const NttSpec& ours, const Matrix& input,
                                                const Matrix& expected);

}  // namespace zkgpu::cli
