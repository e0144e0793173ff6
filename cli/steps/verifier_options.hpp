// A checked document may be a forger's, so its parameters are held to the caller's. Each of these throws bad
// input.
#pragma once

#include "cli/usage/options.hpp"
#include "engine/ops/tree.hpp"

namespace zkgpu::cli {

// A check of a file needs --expect.
void require_trusted_result(const Options& options);

// Those of --rows, --width and --ext that are given must suit the matrices, as they would suit inputs.
void check_sizes(const Options& options, std::span<const MatrixSize> sizes);
// With bare roots, --rows and --width must give every matrix's size. One width is one matrix.
void require_sizes(const Options& options, std::span<const MatrixSize> sizes);
// With bare roots, the hash may be the document's own. Where its name leaves the field open, --field has to
// say.
void require_field(const Options& options, const HashKind& hash);

// Returns the refusal of a document whose value for a parameter is not the default.
Error not_the_default(const Setting& stated);

}  // namespace zkgpu::cli
