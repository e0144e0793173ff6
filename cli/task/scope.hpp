#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/task/task.hpp"
#include "engine/io/source.hpp"

namespace zkgpu::cli {

class Step;

// What the names of operands and files stand for. On a command line each is a path; a job knows more.
class Scope {
 public:
  virtual ~Scope() = default;

  // The earlier step of that name, or null.
  virtual std::shared_ptr<Step> step(const std::string& /*name*/) { return nullptr; }
  // Whether the name stands for values that a job itself holds. Their source is JSON.
  [[nodiscard]] virtual bool holds_values(const std::string& /*name*/) const { return false; }
  virtual io::Source source(const std::string& name, uint64_t stream_limit);

  void show_notices();

  // Remarks on the inputs. They wait until all is planned, so that an error stands alone.
  std::vector<std::string> notices;
  // By name and manner of reading, so that an input which several steps share is read and uploaded once.
  std::map<std::string, Operand> matrices;

 private:
  bool standard_input_taken_ = false;
};

}  // namespace zkgpu::cli
