// --bench, for a step, a command line, and every kernel.
#pragma once

#include "cli/bench/report.hpp"
#include "cli/task/step.hpp"

namespace zkgpu::cli {

// Runs the step with its checks, and times it. A search is timed on a fixed number of candidates, and the
// step itself is then left to run. The step must have work for a device.
Measurement measure(Step& step, Session& session, std::string label);

// The same, but a step that the device or the host has no room for is skipped.
Measurement measure_if_it_fits(Step& step, Session& session, std::string label);

void bench_command(const Command& command, Options options, Session& session);

// One table of every kernel.
void survey(const Options& options, Session& session);

}  // namespace zkgpu::cli
