#pragma once

#include "cli/jobs/job.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

// A job whose inputs are read and whose steps are all made. Every failure here is placed at its step.
class PreparedJob final : public Scope {
 public:
  // A deferred failure is thrown when its step, or one that reads it, is run or checked.
  enum class OnFailure { stop, defer };

  PreparedJob(Job job, OnFailure on_failure);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const std::shared_ptr<Step>& at(size_t index) const { return steps_[index].step; }
  [[nodiscard]] const std::optional<Error>& failure_of(size_t index) const { return steps_[index].failure; }

  // The steps that it reads must have been run.
  void run(size_t index, Session& session);
  // Throws a failed check unless the step, which has run, gave what it is expected to.
  void check(size_t index, Session& session);
  // The step's result then lives only as long as something else has a use for it.
  void release(size_t index) { steps_[index] = {.failure = steps_[index].failure}; }

  void within(size_t index, const std::function<void()>& action) const;

  std::shared_ptr<Step> step(const std::string& name) override;
  void check_is_written(const std::string& name) const override;
  io::Source source(const std::string& name, const io::OpenOptions& opening) override;

 private:
  struct Prepared {
    std::shared_ptr<Step> step{};
    std::optional<Expectation> expected{};
    std::optional<Error> failure{};
    std::optional<Error> expectation_failure{};
  };

  void prepare(size_t index);
  void expect(size_t index);
  void note_outputs(size_t index);
  void throw_failure(size_t index) const;

  Job job_;
  std::vector<Prepared> steps_;
  std::map<std::string, io::Source> sources_;  // of the inputs, which a pipe gives only once
  std::map<io::FileId, std::string> writers_;  // the step that writes each file
};

}  // namespace zkgpu::cli
