#include "cli/jobs/prepared_job.hpp"

#include <filesystem>

#include "cli/steps/expectation.hpp"
#include "cli/steps/sha256.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

// Pipes and standard output are not files that a later step could read back.
std::optional<io::FileId> regular_file_id(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::is_other(path, ignored) ? std::nullopt : io::file_id(path);
}

}  // namespace

PreparedJob::PreparedJob(Job job, OnFailure on_failure) : job_(std::move(job)), steps_(job_.steps.size()) {
  for (size_t index = 0; index < steps_.size(); ++index) {
    Prepared& prepared = steps_[index];
    prepared.failure = failure_in([&] { prepare(index); });
    if (prepared.step) {
      prepared.expectation_failure = failure_in([&] { within(index, [&] { expect(index); }); });
    }
    note_outputs(index);
    if (on_failure == OnFailure::defer) continue;
    if (const auto& failure = prepared.failure ? prepared.failure : prepared.expectation_failure)
      throw Error(*failure);
  }
  sources_.clear();
  forget_shared();
}

void PreparedJob::prepare(size_t index) {
  const JobStep& step = job_.steps[index];
  throw_failure(index);
  within(index, [&] { steps_[index].step = step.command->step_for(step.options, *this); });
}

void PreparedJob::expect(size_t index) {
  const Step& step = *at(index);
  if (!job_.steps[index].sha256.empty() && !step.left_out_of_values().empty()) {
    throw bad_input("sha256 would not cover {}, so a wrong result could pass", step.left_out_of_values())
        .remedy("store the result as JSON, and name it under", option::expect.parameter());
  }
  steps_[index].expected = read_expectation(step, *this);
}

void PreparedJob::note_outputs(size_t index) {
  const JobStep& step = job_.steps[index];
  const auto note = [&](const std::string& path) {
    if (const auto id = regular_file_id(job_.resolve(path))) writers_[*id] = step.name;
  };
  if (const auto path = step.options[option::output]) note(*path);
  if (!steps_[index].step) return;
  for (const SideFile& file : at(index)->side_files()) note(file.path);
}

void PreparedJob::throw_failure(size_t index) const {
  if (const auto& own = steps_[index].failure) throw Error(*own);
  for (const size_t earlier : job_.steps[index].reads) {
    if (const auto& failure = steps_[earlier].failure) throw Error(*failure);
  }
}

void PreparedJob::run(size_t index, Session& session) {
  steps_[index].failure = failure_in([&] {
    throw_failure(index);
    within(index, [&] { at(index)->run(session); });
  });
  throw_failure(index);
}

void PreparedJob::check(size_t index, Session& session) {
  if (const auto& failure = steps_[index].expectation_failure) throw Error(*failure);
  within(index, [&] {
    const Step& step = *at(index);
    check_expectation(step, steps_[index].expected, session);
    const std::string& expected = job_.steps[index].sha256;
    if (expected.empty()) return;
    if (const std::string actual = sha256(step.values(), step.form(), step.endian()); actual != expected) {
      throw failed_check("the result as bin has the SHA-256 {}, and not {}", actual, expected);
    }
  });
}

void PreparedJob::within(size_t index, const std::function<void()>& action) const {
  if (const std::optional<Error> failure = failure_in(action)) throw job_.in_step(index, *failure);
}

std::shared_ptr<Step> PreparedJob::step(const std::string& name) {
  const auto found = job_.step_indices.find(name);
  return found == job_.step_indices.end() ? nullptr : at(found->second);
}

void PreparedJob::check_is_written(const std::string& name) const {
  if (writers_.empty() || job_.step_indices.contains(name)) return;
  const std::string path = job_.inputs.contains(name) ? job_.inputs.at(name).path : job_.resolve(name);
  if (const auto id = regular_file_id(path); id && writers_.contains(*id)) {
    throw bad_input("step {} writes {} only when the job ends; name the step in place of the file",
                    writers_.at(*id), escape(path));
  }
}

io::Source PreparedJob::source(const std::string& name, const io::OpenOptions& opening) {
  if (step(name)) throw bad_input("{} is a step, where a file or an input is needed", quote(name));
  check_is_written(name);
  const auto found = job_.inputs.find(name);
  if (found == job_.inputs.end()) return Scope::source(job_.resolve(name), opening);
  const JobInput& input = found->second;
  if (input.values) return job_.file.holding(name, *input.values);
  if (input.path.empty()) throw bad_input("the input {0} has no file; give --input {0}=FILE", name);
  if (!sources_.contains(name)) sources_.emplace(name, Scope::source(input.path, opening));
  return sources_.at(name);
}

}  // namespace zkgpu::cli
