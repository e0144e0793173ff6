#pragma once

#include <map>

#include "cli/steps/operand.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::cli {

class Step;

// What the names of operands and files stand for. On a command line each is a path; a job knows more.
class Scope {
 public:
  virtual ~Scope() = default;

  // Returns the earlier step of that name, or null.
  virtual std::shared_ptr<Step> step(const std::string& /*name*/) { return nullptr; }
  // Throws where the name stands for a file that an earlier step has yet to write.
  virtual void check_is_written(const std::string& /*name*/) const {}
  virtual io::Source source(const std::string& name, uint64_t stream_limit);

  // Runs `work`, and throws if an input has changed meanwhile, before any failure that the change led to.
  void with_stable_inputs(const std::function<void()>& work) const;

  void show_notices();

  // Remarks on the inputs wait until all steps are made, so that an error stands alone.
  std::vector<std::string> notices;
  // These go by name and manner of reading, so that what several steps share is read and uploaded once.
  std::map<std::string, Operand> matrices;
  std::map<std::string, Expectation> expectations;

 private:
  std::vector<std::function<void()>> change_checks_;
  bool standard_input_taken_ = false;
};

}  // namespace zkgpu::cli
