#include "cli/bench/benchmark.hpp"

#include <list>

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/host_memory.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

Measurement untimed(const Command& command, const Step& step, const Work& work, std::string label) {
  Measurement measurement{std::move(label), std::string(command.usage.name), step.result->options.words(),
                          work_id(command.usage.name, work)};
  const auto* search = std::get_if<GrindSpec>(&work.spec);
  measurement.shape = search != nullptr ? step.result->shape().with_rows(search->end - search->start)
                                        : work.operands.front().shape();
  if (std::holds_alternative<MerkleSpec>(work.spec) && work.operands.size() > 1) {
    const TreeParameters tree{.matrices = sizes_of(work.shapes())};
    measurement.shape = {measurement.shape.field(), tree.rows(), tree.row_length()};
  }
  measurement.items =
      command.bench.counted == Counted::rows ? measurement.shape.rows : measurement.shape.elements();
  measurement.unit = command.bench.unit;
  return measurement;
}

Measurement run_and_measure(const Command& command, Step& step, const std::optional<Expectation>& expected,
                            Session& session, std::string label) {
  const Work work = step.timed(session);
  if (!work.operands.empty()) step.run(session);
  if (expected) step.result->compare(*expected, session);
  return measure(command, step, work, session, std::move(label));
}

Measurement measure_if_it_fits(const Command& command, Step& step, Scope& scope, Session& session,
                               std::string label) {
  const Work work = step.timed(session);
  // Verification holds the operands and a few copies of the result on the host.
  uint64_t host_bytes = 3 * result_shape(work.spec, work.shapes()).value_or(Shape{}).bytes();
  for (const Shape& shape : work.shapes()) host_bytes += shape.bytes();
  const bool fits_device = session.runner().fits(work.spec, work.shapes());
  if (fits_device && fits_host_memory(2 * host_bytes))
    return run_and_measure(command, step, step.read_expectation(scope), session, std::move(label));
  Measurement measurement = untimed(command, step, work, std::move(label));
  measurement.skipped = fmt::format("does not fit in the {}'s memory", fits_device ? "host" : "device");
  return measurement;
}

Options with_rows(Options options, uint64_t rows) {
  options.replace(option::random, count_text(rows));
  return options;
}

std::vector<Options> doublings(const Options& options) {
  const auto range = options[option::random];
  if (!range) return {options};
  std::vector<Options> sizes{with_rows(options, range->first)};
  for (uint64_t rows = range->first; rows > 0 && rows <= range->last / 2;)
    sizes.push_back(with_rows(options, rows *= 2));
  return sizes;
}

void bench_default_sizes(const Command& command, Options options, Session& session, Report& report) {
  options.forbid(option::from, "needs an input; name a file, or - for a pipe");
  if (command.bench.complete != nullptr) command.bench.complete(options);
  const std::string name(command.usage.name);
  std::optional<Measurement> last;
  for (const unsigned log_rows : command.bench.log_rows) {
    const Options sized = with_rows(options, pow2(log_rows));
    Scope scope;
    Step step;
    try {
      step = command.step_for(sized, scope);
    } catch (const Error& error) {
      // Options that pass at the smallest size can fail only by a limit on size.
      if (!last) throw;
      report.add({.label = name,
                  .command = name,
                  .args = sized.words(),
                  .shape = last->shape.with_rows(pow2(log_rows)),
                  .skipped = message_of(error)});
      continue;
    }
    if (!last)
      log_notice("no input is named, so these are default sizes; give --random N, a file, or - for a pipe");
    last = measure_if_it_fits(command, step, scope, session, name);
    report.add(*last);
  }
}

}  // namespace

Measurement measure(const Command& command, const Step& step, const Work& work, Session& session,
                    std::string label) {
  Measurement measurement = untimed(command, step, work, std::move(label));
  const Phase phase(fmt::format("{} at {} rows", measurement.label, count_text(measurement.shape.rows)));
  if (work.operands.empty()) session.compute(work);
  measurement.verified = session.verifies();
  measurement.timing =
      work.protocol ? work.protocol(session) : session.runner().time(work.spec, session.operands_of(work));
  return measurement;
}

void bench_command(const Command& command, Options options, Session& session) {
  Report report(options, session);
  if (options.operands().empty() && !options.has_any(&Traits::replaces_operands) &&
      !command.bench.log_rows.empty()) {
    if (!standard_input_has_data()) {
      bench_default_sizes(command, options, session, report);
      return report.finish();
    }
    options.add_operand("-");
  }
  Scope scope;
  std::list<std::pair<Step, std::optional<Expectation>>> steps;
  for (const Options& sized : doublings(options)) {
    const Step step = command.step_for(sized, scope);
    steps.emplace_back(step, step.read_expectation(scope));
  }
  scope.show_notices();
  for (; !steps.empty(); steps.pop_front()) {
    Measurement measurement;
    scope.with_stable_inputs([&] {
      measurement = run_and_measure(command, steps.front().first, steps.front().second, session,
                                    std::string(command.usage.name));
    });
    report.add(measurement);
  }
  report.finish();
}

void survey(const Options& options, Session& session) {
  const std::string filter = options[option::filter].value_or("");
  std::optional<Report> report;
  for (const Command& command : commands()) {
    for (const SurveyRow& row : command.survey) {
      const std::string label = fmt::format("{} {}", command.usage.name, row.label);
      if (label.find(lower_case(filter)) == std::string::npos) continue;
      if (!report) report.emplace(options, session);
      const Options line = options_of_line(command, row.options + " --bench");
      const unsigned log_rows = session.has_gpu() ? row.log_rows_on_gpu : row.log_rows_on_cpu;
      Scope scope;
      Step step = command.step_for(log_rows > 0 ? with_rows(line, pow2(log_rows)) : line, scope);
      report->add(measure_if_it_fits(command, step, scope, session, label));
    }
  }
  if (!report)
    options.forbid(option::filter, quote(filter) + " is in no kernel's name; try ntt, merkle or bn254");
  report->finish();
}

}  // namespace zkgpu::cli
