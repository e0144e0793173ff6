#include <filesystem>
#include <set>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/jobs/prepared_job.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/suggestion.hpp"

namespace zkgpu::cli::run_command {
namespace {

const auto input = word({"input", "NAME=FILE", "Read the job's input NAME from FILE; repeat it for others"},
                        Syntax::named_files, {.letter = 'i', .repeats = true});

void set_inputs(Job& job, const Options& options) {
  const std::vector<std::string_view> names = job.input_names();
  std::set<std::string> given;
  for (const std::string& setting : options.texts(input)) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos || equals + 1 == setting.size())
      options.forbid(input, quote(setting) + " is not NAME=FILE");
    const std::string name = setting.substr(0, equals);
    if (std::ranges::find(names, name) == names.end()) {
      throw bad_input("--input: {} has no input {}; {}", job.file.name(), quote(name),
                      names.empty() ? "it names none" : suggestion(name, names));
    }
    if (!given.insert(name).second) options.forbid(input, fmt::format("sets {} twice", name));
    job.inputs[name] = {.path = setting.substr(equals + 1)};
  }
}

std::string label(const JobStep& step) { return fmt::format("{} ({})", step.name, step.command->usage.name); }

// The command line's output is the last step's. Its path is not relative to the job.
void redirect(Options& last_step, const Options& options) {
  if (options.has(option::to)) last_step.replace(option::to, options.text(option::to));
  if (const auto path = options[option::output])
    last_step.replace(option::output, *path == "-" ? *path : std::filesystem::absolute(*path).string());
}

// With a report, this also times each step after it has run.
void run_steps(PreparedJob& prepared, Session& session, Report* report) {
  prepared.show_notices();
  session.runner();
  for (size_t i = 0; const JobStep& step : prepared.job().steps) {
    const Phase phase("step " + label(step));
    std::optional<Work> work;
    if (report != nullptr && prepared.at(i).timed)
      prepared.within(i, [&] { work = prepared.at(i).timed(session); });
    prepared.run(i, session);
    if (work)
      prepared.within(
          i, [&] { report->add(measure(*step.command, prepared.at(i), *work, session, label(step))); });
    prepared.release(i++);
  }
  session.runner().wait();
}

void run_job(PreparedJob& prepared, const Options& options, Session& session) {
  const Job& job = prepared.job();
  prepared.keep(job.file.path(), "the job itself");
  Outputs outputs(prepared);
  for (size_t i = 0; i < job.steps.size(); ++i)
    prepared.within(
        i, [&] { outputs.add(prepared.at(i), i + 1 == job.steps.size() && job.steps[i].sha256.empty()); });
  if (options.has(option::output) && !prepared.at(job.steps.size() - 1).prints)
    throw bad_input("the last step has no result to print; drop -o");
  prepared.with_stable_inputs([&] { run_steps(prepared, session, nullptr); });
  outputs.write();
  session.announce_verification();
}

void run(const Options& options, Session& session) {
  if (options.operands().empty()) throw bad_input("run needs a job: zkgpu run JOB.yaml");
  Job job = open_job(options.operands().front());
  set_inputs(job, options);
  if (!options[option::bench]) redirect(job.steps.back().options, options);
  session.open_early();
  PreparedJob prepared(std::move(job), PreparedJob::OnFailure::stop);
  if (!options[option::bench]) return run_job(prepared, options, session);
  Report report(options, session);
  prepared.with_stable_inputs([&] { run_steps(prepared, session, &report); });
  report.finish();
}

}  // namespace

Tool declare() {
  return {{.name = "run",
           .summary = "Run the steps of a YAML job, keeping their data on the device",
           .synopses = {"[OPTIONS] JOB.yaml"},
           .max_operands = 1,
           .groups = {{"Input", {&input}},
                      {"Output of the last step", {&option::output, &option::to}},
                      option::running},
           .examples =
               {{"Run a job on a polynomial from a pipe",
                 "echo '{version: 1, inputs: {p: ~}, steps: [{command: ntt, field: babybear, input: p}]}' > "
                 "job.yaml\n"
                 "echo 1 2 3 4 | zkgpu run job.yaml --input p=-"},
                {"Verify and time each step",
                 "echo '{version: 1, steps: [{command: merkle, like: openvm, random: 2^10}]}' > tree.yaml\n"
                 "zkgpu run tree.yaml --bench"}}},
          run};
}

}  // namespace zkgpu::cli::run_command
