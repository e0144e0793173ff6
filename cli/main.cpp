#include <algorithm>
#include <cstdlib>
#include <optional>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/task/delivery.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/command_line.hpp"
#include "cli/usage/help.hpp"
#include "cli/version.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

void run_command(const Command& command, const Options& options, Session& session) {
  const bool needs_device = command.usage.find("verify") != nullptr && !options.has("check");
  if (needs_device) session.open_early();
  if (options.has("bench")) return bench_command(command, options, session);

  Scope scope;
  const auto step = std::make_shared<Step>(command, options, scope);
  Delivery delivery;
  if (const auto path = result_path(*step)) delivery.add(step, Delivery::Part::result, *path);
  if (const auto path = options.text("tree")) delivery.add(step, Delivery::Part::tree, *path);
  scope.show_notices();

  if (!step->task().pieces || options.has("expect")) step->run(session);
  step->check_expectation(session);
  if (needs_device)
    session.runner();  // a device that is not there is a failure, even if it had nothing to do
  delivery.deliver();
}

Verbosity verbosity_of(const Options& options) {
  options.allow_one_of({"verbose", "quiet"});
  if (options.has("quiet")) return Verbosity::quiet;
  return options.has("verbose") ? Verbosity::verbose : Verbosity::normal;
}

void dispatch(const Options& options, std::optional<Session>& session) {
  const Usage& usage = options.usage();
  if (options.has("help")) return print(usage.name.empty() ? help_text(usage, usages()) : help_text(usage));
  if (options.has("version")) return print(fmt::format("zkgpu {}\n", version));
  set_verbosity(verbosity_of(options));
  session.emplace(options);
  for (const Tool& tool : tools()) {
    if (&tool.usage == &usage) return tool.run(options, *session);
  }
  if (const Command* command = find_command(usage.name)) {
    run_command(*command, options, *session);
  } else if (options.has("bench")) {
    survey(options, *session);
  } else {
    throw bad_input("no command is given; zkgpu --help lists them, with examples");
  }
}

int run(std::vector<std::string> words, std::optional<Session>& session) {
  try {
    dispatch(parse_command_line(std::move(words), top_usage(), usages()), session);
    return 0;
  } catch (const Error& error) {
    log_error(error.what());
    return static_cast<int>(error.failure());
  } catch (const std::bad_alloc&) {
    log_error("out of host memory");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return static_cast<int>(Failure::system);
}

// OpenMP's idle threads would spin against the driver's and other processes'. Its runtime reads this setting
// as it starts, before main(); where it is linked statically, this comes sooner still.
[[gnu::constructor(101)]] void let_idle_threads_sleep() { setenv("OMP_WAIT_POLICY", "passive", 0); }

}  // namespace
}  // namespace zkgpu::cli

int main(int argc, char** argv) {
  using namespace zkgpu::cli;
  occupy_closed_streams();
  handle_signals();
  std::optional<Session> session;
  const int status = run({argv + std::min(argc, 1), argv + argc}, session);
  // Outputs and the pipeline cache are on disk by now. Closing a GPU takes longer than most of its work, and
  // one that is still opening need not be waited for.
  if (session && session->needs_teardown()) session.reset();
  std::_Exit(status);
}
