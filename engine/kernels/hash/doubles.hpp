// Whether a device should multiply with doubles. Vulkan tells neither how exact they are nor how fast, and
// most cards for games run them at a sixteenth of the speed or less.
#pragma once

#include <optional>
#include <string_view>

#include "engine/kernels/run/executor.hpp"

namespace zkgpu::kernels {

// The name of each shader that needs doubles ends with this suffix.
inline constexpr std::string_view doubles_suffix = "_doubles";

bool uses_doubles(const Plan& plan);

struct TrialOfDoubles {
  bool exact = false;
  double integer_ms = 0, double_ms = 0;

  [[nodiscard]] bool favours_doubles() const { return exact && double_ms < integer_ms; }
};

// The plan is a search for a wrong answer, whose dispatches run Poseidon2 in integers and in doubles
// alternately.
Plan plan_trial_of_doubles(vulkan::Limits limits);

bool may_try_doubles(const vulkan::Device& device);

// Runs the trial, which briefly takes a few KiB of device memory. Returns none if that is not available.
std::optional<TrialOfDoubles> try_doubles(Executor& executor);

}  // namespace zkgpu::kernels
