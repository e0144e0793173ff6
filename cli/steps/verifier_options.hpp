// A checked document may be a forger's, so these throw unless its parameters are the caller's.
#pragma once

#include "cli/usage/options.hpp"
#include "engine/data/commitment.hpp"

namespace zkgpu::cli {

// A check of a file needs --expect.
void require_trusted_result(const Options& options);

// Those of --rows, --width and --ext that are given must suit the matrices, as they would suit inputs.
void check_sizes(const Options& options, std::span<const MatrixSize> sizes);
// With bare roots, --rows and --width must also give every matrix's size. One width is one matrix.
void require_sizes(const Options& options, std::span<const MatrixSize> sizes);
// With bare roots, --field must be given where the name of the document's hash leaves the field open.
void require_field(const Options& options, const HashKind& hash);

// `wanted` comes from the options and their defaults, and `stated` lists the same of the document.
void check_settings(const Options& options, std::span<const Setting> wanted, std::span<const Setting> stated);

}  // namespace zkgpu::cli
