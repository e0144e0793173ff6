#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/stopwatch.hpp"

namespace zkgpu::cli::check_command {
namespace {

const auto junit = word({"junit", "FILE", "Also write the report as JUnit XML"}, Syntax::output_file);

void check_junit_spares(const std::string& path, const Options& options) {
  if (!options.has(junit)) return;
  const std::optional<io::FileId> id = io::file_id(options.text(junit));
  if (options.text(junit) != "-" && (!id || id != io::file_id(path))) return;
  options.forbid(junit, path == "-"
                            ? "needs a file of its own, since the report goes to standard output"
                            : fmt::format("would overwrite {}, which is being checked", escape(path)));
}

// Of several kinds of failure, the one with the highest status is the run's.
void fail_unless_all_passed(const CaseLog& log) {
  if (log.results.empty())
    throw failed_check("no case ran: {}", log.filter.empty() ? "no step has expect or sha256"
                                                             : "no name holds " + quote(log.filter));
  Failure worst = Failure::check;
  for (const CaseResult& result : log.results)
    worst = std::max(worst, result.error ? result.error->failure() : worst);
  if (log.failed > 0)
    throw Error(worst, fmt::format("{} of {} cases failed", log.failed, log.results.size()));
}

void run(const Options& options, Session& session) {
  const Stopwatch stopwatch;
  const bool qualifies_device = options.operands().empty();
  std::vector<Fixture> fixtures =
      find_fixtures(qualifies_device ? std::vector{installed_fixtures().string()} : options.operands());
  check_junit_spares("-", options);
  for (Fixture& fixture : fixtures) {
    check_junit_spares(fixture.path, options);
    fixture.is_installed = qualifies_device;
  }
  std::optional<io::Output> report;
  if (options.has(junit)) report.emplace(options.text(junit), temporary_files());

  session.try_kernels();
  const DeviceIdentity device = session.runner().identity();
  CaseLog log{options[option::filter].value_or(""), !options[option::quiet],
              options[option::report_to] != io::Format::json};
  if (log.prints && log.shows_passes) print(fmt::format("device: {}\n", describe(device)));
  {
    const Phase phase("checking");
    for (const Fixture& fixture : fixtures) {
      for (const std::string& read : run_fixture(fixture, session, log)) check_junit_spares(read, options);
    }
    if (qualifies_device && device.type != DeviceType::reference) run_sweep(session, log);
  }

  const double seconds = stopwatch.elapsed_ms() / 1000;
  if (log.prints && log.shows_passes)
    print(fmt::format("{} passed, {} failed in {:.1f} s\n", log.results.size() - log.failed, log.failed,
                      seconds));
  if (!log.prints) print(json_report(log, device));
  if (report) {
    report->write(junit_xml(log, device));
    ignore_interruptions();
    io::Output::commit(std::array{&*report});
  }
  fail_unless_all_passed(log);
}

}  // namespace

Tool declare() {
  using namespace option;
  return {
      {.name = "check",
       .summary = "Run fixtures; with no path, the installed ones and a sweep of sizes against the reference",
       .synopses = {"[OPTIONS] [PATH...]"},
       .max_operands = SIZE_MAX,
       .groups = {{"Cases", {&filter, &report_to, &junit}},
                  {"Running", {&device, &max_memory, &verify, &verbose, &quiet, &help}}},
       .examples = {{"Qualify this machine's device", "zkgpu check"},
                    {"Only what concerns Triton VM, with a report for CI",
                     "zkgpu check -q --filter triton --junit report.xml"}}},
      run};
}

}  // namespace zkgpu::cli::check_command
