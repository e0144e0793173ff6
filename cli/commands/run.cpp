#include <set>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/jobs/prepared_job.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/suggestion.hpp"

namespace zkgpu::cli::run_command {
namespace {

const Repeated<std::string> input{
    word({"input", "NAME=FILE", "Read the job's input NAME from FILE; repeat it for others"},
         Syntax::named_files, {.letter = 'i'})};

void set_inputs(Job& job, const Options& options) {
  const std::vector<std::string_view> names = job.input_names();
  std::set<std::string> given;
  for (const std::string& setting : options[input]) {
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

// The last step writes as a command line does, and the others only where they say.
std::optional<std::string> destination(const PreparedJob& prepared, size_t index, const Options& options) {
  const Job& job = prepared.job();
  const bool is_last = index + 1 == job.steps.size();
  if (is_last && options.has(option::output)) {
    if (!prepared.at(index)->writes()) throw bad_input("the last step has no result to print; drop -o");
    return options[option::output];
  }
  if (const auto path = job.steps[index].options[option::output]) return job.resolve(*path);
  return is_last && job.steps[index].sha256.empty() ? result_path(*prepared.at(index)) : std::nullopt;
}

void run_job(PreparedJob& prepared, const Options& options, Session& session) {
  const Job& job = prepared.job();
  prepared.keep(job.file.path(), "the job itself");
  Outputs outputs(prepared);
  for (size_t i = 0; i < job.steps.size(); ++i) {
    prepared.within(i, [&] {
      if (const auto path = destination(prepared, i, options)) outputs.add_result(prepared.at(i), *path);
      outputs.add_side_outputs(prepared.at(i), std::bind_front(&Job::resolve, &job));
    });
  }
  prepared.show_notices();
  session.runner();
  prepared.with_stable_inputs([&] {
    for (size_t i = 0; i < job.steps.size(); ++i) {
      const Phase phase("step " + label(job.steps[i]));
      prepared.run(i, session);
      prepared.check(i, session);
      prepared.release(i);
    }
    session.runner().wait();
  });
  outputs.write();
  session.announce_verification();
}

void bench_job(PreparedJob& prepared, const Options& options, Session& session) {
  const Job& job = prepared.job();
  size_t longest_label = 0;
  for (const JobStep& step : job.steps) longest_label = std::max(longest_label, label(step).size());
  Report report(options, session, longest_label);
  prepared.show_notices();
  session.runner();
  for (size_t i = 0; i < job.steps.size(); ++i) {
    std::optional<Work> work;
    prepared.within(i, [&] { work = prepared.at(i)->timed(session); });
    prepared.run(i, session);
    prepared.check(i, session);
    if (work)
      prepared.within(i, [&] {
        report.add(measure(*job.steps[i].command, *prepared.at(i), *work, session, label(job.steps[i])));
      });
    prepared.release(i);
  }
  report.finish();
}

void run(const Options& options, Session& session) {
  if (options.operands().empty()) throw bad_input("run needs a job: zkgpu run JOB.yaml");
  Job job = open_job(options.operands().front());
  set_inputs(job, options);
  if (options.has(option::to) && !options[option::bench])
    job.steps.back().options.replace(option::to, options.text(option::to));
  session.open_early();
  PreparedJob prepared(std::move(job), PreparedJob::OnFailure::stop);
  if (!options[option::bench]) return run_job(prepared, options, session);
  prepared.with_stable_inputs([&] { bench_job(prepared, options, session); });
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
