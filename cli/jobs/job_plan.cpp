#include "cli/jobs/job_plan.hpp"

#include "cli/jobs/sha256.hpp"
#include "cli/task/delivery.hpp"
#include "engine/io/escape.hpp"

namespace zkgpu::cli {

JobPlan::JobPlan(Job job) : job_(std::move(job)) {
  for (const JobStep& step : job_.steps) {
    within(steps_.size(),
           [&] { steps_.push_back(std::make_shared<Step>(*step.command, step.options, *this)); });
    for (const std::string_view option : {"output", "tree"}) {
      if (const auto path = step.options.text(option)) {
        writers_[file_identity(job_.resolve(*path))] = step.name;
        matrices.clear();  // so that `open` sees any later reading of that file
      }
    }
  }
  sources_.clear();
  matrices.clear();
}

void JobPlan::within(size_t index, const std::function<void()>& action) const {
  try {
    action();
  } catch (const Error& error) {
    throw job_.in_step(index, error);
  }
}

void JobPlan::check_expectations(size_t index, Session& session) {
  Step& step = *steps_[index];
  step.check_expectation(session);
  const std::string& expected = job_.steps[index].sha256;
  if (expected.empty()) return;
  if (const std::string actual = sha256(step.product().values, step.form()); actual != expected) {
    throw failed_check("the result as bin has the SHA-256 {}, and not {}", actual, expected);
  }
}

std::shared_ptr<Step> JobPlan::step(const std::string& name) {
  const auto found = job_.step_indices.find(name);
  return found == job_.step_indices.end() ? nullptr : steps_.at(found->second);
}

bool JobPlan::holds_values(const std::string& name) const {
  return job_.inputs.contains(name) && !job_.inputs.at(name).json.empty();
}

io::Source JobPlan::source(const std::string& name, uint64_t stream_limit) {
  if (step(name)) throw bad_input("{} is a step, where a file or an input is needed", io::quote(name));
  const auto found = job_.inputs.find(name);
  if (found == job_.inputs.end()) return open(job_.resolve(name), stream_limit);

  const JobInput& input = found->second;
  if (holds_values(name)) return io::Source::from_memory(name, input.json);
  if (input.path.empty()) throw bad_input("the input {0} has no file; give --input {0}=FILE", name);
  if (!sources_.contains(name)) sources_.emplace(name, open(input.path, stream_limit));
  return sources_.at(name);
}

io::Source JobPlan::open(const std::string& path, uint64_t stream_limit) {
  const std::string identity = file_identity(path);
  if (!identity.empty() && writers_.contains(identity)) {
    throw bad_input("step {} writes {} only when the job ends; name the step in place of the file",
                    writers_.at(identity), io::escape(path));
  }
  return Scope::source(path, stream_limit);
}

}  // namespace zkgpu::cli
