// Whether a device can add points of G2, for which two neighbouring invocations trade words by subgroup
// shuffles.
#pragma once

#include "engine/kernels/run/executor.hpp"
#include "engine/ops/backend.hpp"

namespace zkgpu::kernels {

bool needs_pairs(const Problem& problem);

// The plan is a search for an invocation that receives a wrong word.
Plan plan_trial_of_pairs(const vulkan::Limits& limits);

// Runs the trial, and returns why the device cannot be trusted with pairs, or nothing if it can.
std::string fault_of_pairs(Executor& executor);

}  // namespace zkgpu::kernels
