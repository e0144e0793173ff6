#pragma once

#include "cli/jobs/job.hpp"

namespace zkgpu::cli {

// A job whose inputs are opened and whose steps are all made. Every failure here is placed at its step.
class PreparedJob final : public Scope {
 public:
  // A deferred failure is thrown when its step, or one that reads it, is run.
  enum class OnFailure { stop, defer };

  PreparedJob(Job job, OnFailure on_failure);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Step& at(size_t index) const { return steps_[index].step; }
  [[nodiscard]] const std::optional<Error>& failure_of(size_t index) const { return steps_[index].failure; }

  // Runs a step, after those that it reads. Throws a failed check unless it gives what is expected.
  void run(size_t index, Session& session);
  // The step's result then lives only as long as something else has a use for it.
  void release(size_t index) { steps_[index] = {.failure = steps_[index].failure}; }

  void within(size_t index, const std::function<void()>& action) const;

  [[nodiscard]] std::shared_ptr<const Result> result(const std::string& name) const override;
  [[nodiscard]] std::string resolve(const std::string& path) const override { return job_.resolve(path); }
  void check_is_written(const std::string& name) const override;
  io::Source source(const std::string& name, const io::OpenOptions& opening) override;

 private:
  struct Prepared {
    Step step{};
    std::optional<Expectation> expected{};
    std::optional<Error> failure{};
    std::optional<Error> expectation_failure{};  // which does not affect the steps that read this one
  };

  void prepare(size_t index);
  void throw_failure(size_t index) const;

  Job job_;
  std::vector<Prepared> steps_;
  std::map<std::string, io::Source> sources_;  // of the inputs, which a pipe gives only once
  std::map<io::FileId, std::string> writers_;  // the step that writes each file
};

}  // namespace zkgpu::cli
