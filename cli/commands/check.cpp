#include <algorithm>

#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/task/delivery.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/escape.hpp"
#include "engine/ops/stopwatch.hpp"

namespace zkgpu::cli {
namespace {

std::vector<Fixture> chosen_fixtures(const Options& options) {
  if (options.operands().empty()) return find_fixtures(installed_fixtures());
  std::vector<Fixture> all;
  for (const std::string& path : options.operands())
    std::ranges::move(find_fixtures(path), std::back_inserter(all));
  return all;
}

// Of several kinds of failure, the one with the highest status is the run's.
void fail_unless_all_passed(const std::vector<CaseResult>& results, size_t failed, const Options& options) {
  if (results.empty()) {
    throw failed_check("no case ran: {}", options.has("filter")
                                              ? "no name holds " + io::quote(*options.text("filter"))
                                              : "no step has expect or sha256");
  }
  if (failed == 0) return;
  Failure worst = Failure::check;
  for (const CaseResult& result : results)
    worst = std::max(worst, result.error ? result.error->failure() : worst);
  throw Error(worst, fmt::format("{} of {} cases failed", failed, results.size()));
}

void run(const Options& options, Session& session) {
  const Stopwatch stopwatch;
  const std::vector<Fixture> fixtures = chosen_fixtures(options);
  std::optional<io::Output> junit;
  if (options.text("junit") == "-")
    throw bad_input("--junit needs a file, since the report goes to standard output");
  if (options.has("junit")) junit.emplace(*options.text("junit"), temporary_files());

  const DeviceIdentity device = session.runner().identity();
  print(fmt::format("device: {}\n", describe(device)));
  CaseLog log(options.text("filter").value_or(""));
  {
    const Phase phase("checking");
    for (const Fixture& fixture : fixtures) run_fixture(fixture, session, log);
    if (options.operands().empty() && device.type != DeviceType::reference) run_sweep(session, log);
  }

  const std::vector<CaseResult>& results = log.results();
  const auto failed = static_cast<size_t>(
      std::ranges::count_if(results, [](const CaseResult& result) { return result.error.has_value(); }));
  print(fmt::format("{} passed, {} failed in {:.1f} s\n", results.size() - failed, failed,
                    stopwatch.elapsed_ms() / 1000));
  if (junit) {
    junit->write(junit_xml(results, device));
    junit->commit();
  }
  fail_unless_all_passed(results, failed, options);
}

}  // namespace

Tool check_tool() {
  using enum ValueKind;
  return {
      {.name = "check",
       .summary = "Run fixtures; with no path, the installed ones and a sweep of sizes against the reference",
       .synopses = {"[OPTIONS] [PATH...]"},
       .max_operands = SIZE_MAX,
       .groups = {{"Cases",
                   {{"filter", text, "TEXT", "Run only the cases whose names hold this text"},
                    {"junit", file, "FILE", "Also write the report as JUnit XML"}}},
                  shared_group("Running", {"device", "max-memory", "verify", "verbose", "quiet", "help"})},
       .examples = {{"Qualify this machine's GPU", "zkgpu check --device gpu"},
                    {"Run your own fixtures in CI", "zkgpu check tests/fixtures --junit report.xml"},
                    {"Only what concerns Triton VM", "zkgpu check --filter triton"}}},
      run};
}

}  // namespace zkgpu::cli
