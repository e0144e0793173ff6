#include "cli/bench/benchmark.hpp"

#include <unistd.h>

#include <list>

#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

Measurement untimed(const Step& step, const Work& work, std::string label) {
  const Command& command = step.command();
  Measurement measurement{std::move(label), std::string(command.usage.name), step.options().words()};
  if (const auto* search = std::get_if<GrindSpec>(&work.spec)) {
    measurement.shape = step.result().shape.with_rows(search->end - search->start);
  } else {
    measurement.shape = work.operands.front().shape();
  }
  measurement.items =
      command.bench.counted == Counted::rows ? measurement.shape.rows : measurement.shape.elements();
  measurement.unit = command.bench.unit;
  return measurement;
}

// Verification holds the operands and a few copies of the result on the host.
bool fits_host(const Work& work) {
  const auto result = result_shape(work.spec, work.shapes());
  uint64_t bytes = result ? 3 * result->bytes() : 0;
  for (const Shape& shape : work.shapes()) bytes += shape.bytes();
  return bytes / static_cast<uint64_t>(sysconf(_SC_PAGESIZE)) <
         static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) / 2;
}

bool names_input(const Options& options) {
  return !options.operands().empty() || options.has("random") || options.has("r1cs") || options.has("zkey") ||
         options.has("check");
}

Options with_rows(Options options, uint64_t rows) {
  options.replace("random", count_text(rows));
  return options;
}

std::vector<Options> sweep(const Options& options) {
  const auto range = options.range("random");
  if (!range) return {options};
  std::vector<Options> sizes{with_rows(options, range->first)};
  for (uint64_t rows = range->first; rows > 0 && rows <= range->last / 2;)
    sizes.push_back(with_rows(options, rows *= 2));
  return sizes;
}

void bench_default_sizes(const Command& command, Options options, Session& session, Report& report) {
  if (command.bench.complete != nullptr) command.bench.complete(options);
  const std::string name(command.usage.name);
  std::optional<Measurement> last;
  for (const uint64_t rows : command.bench.rows) {
    const Options sized = with_rows(options, rows);
    Scope scope;
    std::optional<Step> step;
    try {
      step.emplace(command, sized, scope);
    } catch (const Error& error) {
      // Options that pass at the smallest size can fail only by a limit on size.
      if (!last) throw;
      report.add({.label = name,
                  .command = name,
                  .args = sized.words(),
                  .shape = last->shape.with_rows(rows),
                  .skipped = error.what()});
      continue;
    }
    if (!last)
      log_notice("no input is named, so these are default sizes; give --random N, a file, or - for a pipe");
    last = measure_if_it_fits(*step, session, name);
    report.add(*last);
  }
}

}  // namespace

Measurement measure(Step& step, Session& session, std::string label) {
  const Work work = step.task().timed(session);
  Measurement measurement = untimed(step, work, std::move(label));
  const Phase phase(fmt::format("{} at {} rows", measurement.label, count_text(measurement.shape.rows)));
  if (std::holds_alternative<GrindSpec>(work.spec)) {
    session.compute(work);
  } else {
    step.run(session);
    step.check_expectation(session);
  }
  measurement.verified = session.verifies();
  measurement.timing = session.runner().time(work.spec, work.data(session));
  return measurement;
}

Measurement measure_if_it_fits(Step& step, Session& session, std::string label) {
  const Work work = step.task().timed(session);
  const bool fits_device = session.runner().fits(work.spec, work.shapes());
  if (fits_device && fits_host(work)) return measure(step, session, std::move(label));
  Measurement measurement = untimed(step, work, std::move(label));
  measurement.skipped = fmt::format("does not fit in the {}'s memory", fits_device ? "host" : "device");
  return measurement;
}

void bench_command(const Command& command, Options options, Session& session) {
  Report report(options, session, command.usage.name.size());
  if (!names_input(options) && standard_input_has_data()) options.add_operand("-");
  if (!names_input(options) && !command.bench.rows.empty())
    return bench_default_sizes(command, options, session, report);

  Scope scope;
  std::list<Step> steps;
  for (Options& sized : sweep(options)) steps.emplace_back(command, std::move(sized), scope);
  scope.show_notices();
  for (; !steps.empty(); steps.pop_front())
    report.add(measure(steps.front(), session, std::string(command.usage.name)));
}

}  // namespace zkgpu::cli
