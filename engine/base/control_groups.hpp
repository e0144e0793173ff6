// What Linux lets this process use, by the kernel's documents cgroup-v2 and cgroup-v1/memory.
#pragma once

#include <cstdint>
#include <filesystem>

namespace zkgpu {

// Both read /proc and /sys under `root`, which only tests change. Every ancestor of the process's group
// counts, in either version. They return the largest number where nothing sets a limit.

// Returns the memory and swap that the process can still fill.
uint64_t memory_allowance(const std::filesystem::path& root = "/");
// Returns the quota of processor time, in cores and rounded up.
uint64_t core_allowance(const std::filesystem::path& root = "/");

}  // namespace zkgpu
