#include <cstdlib>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu::cli {
namespace {

void run_command(const Command& command, const Options& options, Session& session) {
  const bool needs_device = command.usage.takes(option::verify) && !options.has_any(&Traits::stays_on_host);
  if (needs_device) session.open_early();
  if (options[option::bench]) return bench_command(command, options, session);

  Scope scope;
  Outputs outputs(scope);
  scope.with_stable_inputs([&] {
    Step step = command.step_for(options, scope);
    const std::optional<Expectation> expected = step.read_expectation(scope);
    outputs.add(step, true);
    scope.show_notices();
    step.run(session);
    if (expected) step.result->compare(*expected, session);
    // A device that is not there is a failure, even if it had nothing to do.
    if (needs_device) session.runner();
  });
  outputs.write();
  session.announce_verification();
}

void dispatch(const Options& options, std::optional<Session>& session) {
  const Usage& usage = options.usage();
  if (options[option::help])
    return print(help_text(usage, &usage == &top_usage() ? usages() : std::vector<const Usage*>{}));
  set_verbosity(options[option::quiet]     ? Verbosity::quiet
                : options[option::verbose] ? Verbosity::verbose
                                           : Verbosity::normal);
  session.emplace(options);
  for (const Tool& tool : tools()) {
    if (&tool.usage == &usage) return tool.run(options, *session);
  }
  run_command(*find_command(usage.name), options, *session);
}

// OpenMP's variable is a list that opens with the number of threads. Returns 0 for no limit.
unsigned thread_limit() {
  const char* setting = std::getenv("OMP_NUM_THREADS");
  return static_cast<unsigned>(
      std::clamp(setting == nullptr ? 0 : std::strtol(setting, nullptr, 10), 0L, 4096L));
}

}  // namespace
}  // namespace zkgpu::cli

int main(int argc, char** argv) {
  using namespace zkgpu;
  using namespace zkgpu::cli;
  occupy_closed_streams();
  handle_signals();
  ThreadPool threads(thread_limit());
  const ThreadPool::Use use(&threads);

  std::optional<Session> session;
  const std::optional<Error> failure = failure_in([&] {
    dispatch(parse_command_line({argv + std::min(argc, 1), argv + argc}, top_usage(), usages()), session);
  });
  const int status = failure ? exit_status(failure->failure()) : 0;
  settle_status(status);
  // A reader such as head has what it wanted, and the status tells a script that the rest is missing.
  if (failure && failure->failure() != Failure::closed_pipe) log_error(message_of(*failure));
  // Outputs and the pipeline cache are on disk by now. Closing a GPU takes longer than most of its work, and
  // one that is still opening need not be waited for.
  if (session && session->needs_teardown()) session.reset();
  std::_Exit(status);
}
