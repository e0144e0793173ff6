// --bench, for a step, a command line, and every kernel.
#pragma once

#include "cli/bench/report.hpp"
#include "cli/steps/command.hpp"

namespace zkgpu::cli {

// Times the work of a step that has run. A search is first run here, on its fixed number of candidates.
Measurement measure(const Command& command, const Step& step, const Work& work, Session& session,
                    std::string label);

void bench_command(const Command& command, Options options, Session& session);

// Prints one table of every kernel.
void survey(const Options& options, Session& session);

}  // namespace zkgpu::cli
