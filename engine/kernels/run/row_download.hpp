// Brings chosen rows of values to the host. Private to this folder.
#pragma once

#include "engine/kernels/run/operations.hpp"

namespace zkgpu::kernels {

// Implements Backend::download_rows.
std::vector<Matrix> download_rows(Executor& executor, std::span<const Selection<Value>> selections);

}  // namespace zkgpu::kernels
