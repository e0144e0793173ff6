#include <algorithm>
#include <set>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "cli/jobs/job_plan.hpp"
#include "cli/task/delivery.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "cli/usage/suggestion.hpp"
#include "engine/io/escape.hpp"

namespace zkgpu::cli {
namespace {

void set_inputs(Job& job, const Options& options) {
  std::vector<std::string_view> names;
  for (const auto& [name, input] : job.inputs) {
    if (name.find(' ') == std::string::npos) names.emplace_back(name);
  }
  std::set<std::string> given;
  for (const std::string& setting : options.texts("input")) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos || equals + 1 == setting.size())
      throw bad_input("--input {}: write it as NAME=FILE", io::quote(setting));
    const std::string name = setting.substr(0, equals);
    if (std::ranges::find(names, name) == names.end()) {
      throw bad_input("--input: {} has no input {}; {}", job.file, io::quote(name),
                      names.empty() ? "it names none" : suggestion(name, names));
    }
    if (!given.insert(name).second) throw bad_input("--input sets {} twice", name);
    job.inputs[name] = {.path = setting.substr(equals + 1)};
  }
}

std::string label(const JobStep& step) { return fmt::format("{} ({})", step.name, step.command->usage.name); }

// The last step writes as a command line does, and the others only where they say.
std::optional<std::string> destination(const JobPlan& plan, size_t index, const Options& options) {
  const Job& job = plan.job();
  const bool is_last = index + 1 == job.steps.size();
  if (is_last && options.has("output")) {
    if (plan.at(index)->task().kind == ResultKind::checked_commitment)
      throw bad_input("a check writes nothing; drop -o");
    return options.text("output");
  }
  if (const auto path = job.steps[index].options.text("output")) return job.resolve(*path);
  return is_last && job.steps[index].sha256.empty() ? result_path(*plan.at(index)) : std::nullopt;
}

void run_step(JobPlan& plan, size_t index, Session& session) {
  if (!plan.at(index)->has_run()) plan.at(index)->run(session);
  plan.check_expectations(index, session);
  plan.release(index);
}

void run_job(JobPlan& plan, const Options& options, Session& session) {
  const Job& job = plan.job();
  Delivery delivery;
  for (size_t i = 0; i < job.steps.size(); ++i) {
    plan.within(i, [&] {
      if (const auto path = destination(plan, i, options))
        delivery.add(plan.at(i), Delivery::Part::result, *path);
      if (const auto path = job.steps[i].options.text("tree"))
        delivery.add(plan.at(i), Delivery::Part::tree, job.resolve(*path));
    });
  }
  plan.show_notices();
  session.runner();
  for (size_t i = 0; i < job.steps.size(); ++i) {
    const Phase phase("step " + label(job.steps[i]));
    plan.within(i, [&] { run_step(plan, i, session); });
  }
  delivery.deliver();
}

void bench_job(JobPlan& plan, const Options& options, Session& session) {
  const Job& job = plan.job();
  size_t longest_label = 0;
  for (const JobStep& step : job.steps) longest_label = std::max(longest_label, label(step).size());
  Report report(options, session, longest_label);
  plan.show_notices();
  session.runner();
  for (size_t i = 0; i < job.steps.size(); ++i) {
    plan.within(i, [&] {
      std::optional<Measurement> measurement;
      if (plan.at(i)->task().timed) measurement = measure(*plan.at(i), session, label(job.steps[i]));
      run_step(plan, i, session);
      if (measurement) report.add(*measurement);
    });
  }
}

void run(const Options& options, Session& session) {
  if (options.operands().empty()) throw bad_input("run needs a job: zkgpu run JOB.yaml");
  Job job = open_job(options.operands().front());
  set_inputs(job, options);
  if (const auto format = options.text("to"); format && !options.has("bench"))
    job.steps.back().options.replace("to", *format);

  session.open_early();
  JobPlan plan(std::move(job));
  (options.has("bench") ? bench_job : run_job)(plan, options, session);
}

}  // namespace

Tool run_tool() {
  return {{.name = "run",
           .summary = "Run the steps of a YAML job, keeping their data on the device",
           .synopses = {"[OPTIONS] JOB.yaml"},
           .max_operands = 1,
           .groups = {{"Input",
                       {{"input",
                         ValueKind::texts,
                         "NAME=FILE",
                         "Read the job's input NAME from FILE; repeat it for others",
                         {},
                         'i'}}},
                      shared_group("Output of the last step", {"output", "to"}),
                      running_group()},
           .examples = {{"Commit to a trace as Plonky3 does, and grind",
                         "zkgpu run plonky3-commit.yaml --input trace=trace.bin"},
                        {"Verify and time each step", "zkgpu run triton-fri.yaml --bench"}}},
          run};
}

}  // namespace zkgpu::cli
