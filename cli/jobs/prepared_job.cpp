#include "cli/jobs/prepared_job.hpp"

#include <filesystem>

#include "cli/results/sha256.hpp"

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
    prepare(index);
    const Prepared& prepared = steps_[index];
    const std::optional<Error>& failure = prepared.failure ? prepared.failure : prepared.expectation_failure;
    if (failure && on_failure == OnFailure::stop) throw Error(*failure);
  }
  sources_.clear();
  forget_shared();
}

void PreparedJob::prepare(size_t index) {
  const JobStep& stated = job_.steps[index];
  Prepared& own = steps_[index];
  own.failure = failure_in([&] {
    throw_failure(index);
    within(index, [&] { own.step = stated.command->step_for(stated.options, *this); });
  });
  const auto expect = [&] {
    if (!stated.sha256.empty() && !own.step.result->left_out_of_values.empty()) {
      throw bad_input("sha256 would not cover {}, so a wrong result could pass",
                      own.step.result->left_out_of_values)
          .remedy("store the result as JSON, and name it under", option::expect.parameter());
    }
    own.expected = own.step.read_expectation(*this);
  };
  if (!own.failure) own.expectation_failure = failure_in([&] { within(index, expect); });
  const auto note_output = [&](const std::string& path) {
    if (const auto id = regular_file_id(resolve(path))) writers_[*id] = stated.name;
  };
  note_output(stated.options[option::output].value_or("-"));
  for (const OutputFile& file : own.step.side_files) note_output(file.path);
}

void PreparedJob::throw_failure(size_t index) const {
  if (const auto& own = steps_[index].failure) throw Error(*own);
  for (const size_t earlier : job_.steps[index].reads) {
    if (const auto& failure = steps_[earlier].failure) throw Error(*failure);
  }
}

void PreparedJob::run(size_t index, Session& session) {
  Prepared& own = steps_[index];
  own.failure = failure_in([&] {
    throw_failure(index);
    within(index, [&] { own.step.run(session); });
  });
  throw_failure(index);
  if (own.expectation_failure) throw Error(*own.expectation_failure);
  within(index, [&] {
    const Result& made = *own.step.result;
    if (own.expected) made.compare(*own.expected, session);
    const std::string& expected = job_.steps[index].sha256;
    const std::string actual = expected.empty() ? "" : sha256(made.values(), made.form, made.endian);
    if (actual != expected)
      throw failed_check("the result as bin has the SHA-256 {}, and not {}", actual, expected);
  });
}

void PreparedJob::within(size_t index, const std::function<void()>& action) const {
  if (const std::optional<Error> failure = failure_in(action)) throw job_.in_step(index, *failure);
}

std::shared_ptr<const Result> PreparedJob::result(const std::string& name) const {
  const auto found = job_.step_indices.find(name);
  return found == job_.step_indices.end() ? nullptr : at(found->second).result;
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
  if (result(name)) throw bad_input("{} is a step, where a file or an input is needed", quote(name));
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
