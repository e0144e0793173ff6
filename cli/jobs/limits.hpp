// What a job may hold. Each limit is far above what jobs need, and keeps a hostile file cheap.
#pragma once

#include <cstddef>

namespace zkgpu::cli::job_limits {

inline constexpr size_t file_bytes = size_t{1} << 20;
inline constexpr size_t steps = 4096;
inline constexpr size_t depth = 16;
inline constexpr size_t aliases = 16384;
// Of the file with every alias written out, and of all steps' options with the job's own among them.
inline constexpr size_t expanded_bytes = size_t{4} << 20;

}  // namespace zkgpu::cli::job_limits
