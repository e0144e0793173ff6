#pragma once

#include <map>
#include <memory>
#include <vector>

#include "cli/jobs/job.hpp"
#include "cli/task/step.hpp"

namespace zkgpu::cli {

// A job whose inputs are read and whose steps are all checked.
class JobPlan final : public Scope {
 public:
  explicit JobPlan(Job job);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const std::shared_ptr<Step>& at(size_t index) const { return steps_[index]; }

  // Throws a failed check unless the step, which has run, gave what it is expected to.
  void check_expectations(size_t index, Session& session);
  // The step's result then lives only as long as something else has a use for it.
  void release(size_t index) { steps_[index].reset(); }

  // Places any failure of `action` at the step.
  void within(size_t index, const std::function<void()>& action) const;

  std::shared_ptr<Step> step(const std::string& name) override;
  [[nodiscard]] bool holds_values(const std::string& name) const override;
  io::Source source(const std::string& name, uint64_t stream_limit) override;

 private:
  io::Source open(const std::string& path, uint64_t stream_limit);

  Job job_;
  std::vector<std::shared_ptr<Step>> steps_;
  std::map<std::string, io::Source> sources_;   // of the inputs, which a pipe gives only once
  std::map<std::string, std::string> writers_;  // the step that writes each file
};

}  // namespace zkgpu::cli
